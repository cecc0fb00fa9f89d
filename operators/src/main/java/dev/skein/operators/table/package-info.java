/// Tables that a process holds in memory, as pages, and that are scanned like any other.
@NullMarked
package dev.skein.operators.table;

import org.jspecify.annotations.NullMarked;
