/// The hash join. The build side's rows are sorted by slot, and a bitmap of the occupied slots, with running counts,
/// leads from a key to its rows. The same bitmap is the filter that the join sends to scans.
@NullMarked
package dev.skein.operators.join;

import org.jspecify.annotations.NullMarked;
