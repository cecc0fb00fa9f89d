/// The kernels' intermediate representation, and its translation to hidden classes.
@NullMarked
package dev.skein.operators.kernel.code;

import org.jspecify.annotations.NullMarked;
