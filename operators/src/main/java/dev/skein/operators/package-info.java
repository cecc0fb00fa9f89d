/// The life cycle that all operators share.
@NullMarked
package dev.skein.operators;

import org.jspecify.annotations.NullMarked;
