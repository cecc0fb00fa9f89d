/// The syntax tree, which belongs to no dialect, and the parser that makes it from DuckDB's SQL. Names keep the case in
/// which they were written.
@NullMarked
package dev.skein.planner.syntax;

import org.jspecify.annotations.NullMarked;
