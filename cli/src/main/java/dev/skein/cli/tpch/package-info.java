/// The TPC-H tables and queries, as `skein demo` and the benchmark both use them.
@NullMarked
package dev.skein.cli.tpch;

import org.jspecify.annotations.NullMarked;
