/// Benchmark runners, and the comparison of Skein's answers with DuckDB's.
@NullMarked
package dev.skein.bench;

import org.jspecify.annotations.NullMarked;
