/// Rows that outlive their batch: off-heap pages of narrowed columns, and the spools that collect them.
@NullMarked
package dev.skein.exchange.spool;

import org.jspecify.annotations.NullMarked;
