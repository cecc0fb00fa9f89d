/// Grouping. Each task aggregates into a table of bounded size and flushes it, as ordinary rows of keys and states,
/// into the hash partitions of a spool. Each partition is then merged on its own, as a morsel of the next pipeline.
@NullMarked
package dev.skein.operators.aggregate;

import org.jspecify.annotations.NullMarked;
