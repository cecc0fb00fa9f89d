/// Conversions between types, and the text form of every value.
@NullMarked
package dev.skein.functions.cast;

import org.jspecify.annotations.NullMarked;
