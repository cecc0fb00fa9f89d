/// Columns of a few thousand values in primitive arrays, and the batches that carry them between operators.
@NullMarked
package dev.skein.core.vector;

import org.jspecify.annotations.NullMarked;
