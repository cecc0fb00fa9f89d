/// Window functions. All rows are sorted by partition and order, and indexed so that any row's result can be computed
/// from its position alone. Morsels are then ranges of positions, however large a partition is.
@NullMarked
package dev.skein.operators.window;

import org.jspecify.annotations.NullMarked;
