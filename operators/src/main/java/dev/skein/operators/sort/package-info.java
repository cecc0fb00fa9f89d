/// Sorting and top-N. Keys are read as a sequence of unsigned words of the same order, and rows are radix-sorted by
/// the first word, their ties by the next, and so on.
@NullMarked
package dev.skein.operators.sort;

import org.jspecify.annotations.NullMarked;
