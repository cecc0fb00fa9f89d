/// Evaluates expressions over batches, by loops generated around the methods of the functions.
@NullMarked
package dev.skein.operators.kernel;

import org.jspecify.annotations.NullMarked;
