/// Arithmetic on integers, decimals and floating-point numbers.
@NullMarked
package dev.skein.functions.number;

import org.jspecify.annotations.NullMarked;
