/// What differs between SQL dialects once a statement is parsed: literal types, type names, functions, coercions, the
/// place of NULL in a sort, and the names of result columns.
@NullMarked
package dev.skein.planner.dialect;

import org.jspecify.annotations.NullMarked;
