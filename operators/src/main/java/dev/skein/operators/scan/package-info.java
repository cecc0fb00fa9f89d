/// Table scans: prune blocks, narrow the rows filter by filter, and leave the other columns unread until asked for.
@NullMarked
package dev.skein.operators.scan;

import org.jspecify.annotations.NullMarked;
