/// Comparisons, membership tests, three-valued logic and choices between values.
@NullMarked
package dev.skein.functions.logic;

import org.jspecify.annotations.NullMarked;
