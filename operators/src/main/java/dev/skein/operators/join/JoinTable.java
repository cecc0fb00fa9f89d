package dev.skein.operators.join;

import dev.skein.exchange.spool.Page;

/// A finished build side with at least one row. The rows of the slot with rank `r` run from `offsets[r]` to
/// `offsets[r + 1]`; if the table is `unique`, that is row `r` alone.
///
/// @param offsets the address of an array of ints
/// @param marks the address of a byte for each row, set once the row has matched; 0 if the join needs none
record JoinTable(Page rows, SlotBitmap bitmap, long offsets, boolean unique, long marks) {}
