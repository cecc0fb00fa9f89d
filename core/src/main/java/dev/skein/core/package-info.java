/// Errors and cancellation, which every other package uses.
@NullMarked
package dev.skein.core;

import org.jspecify.annotations.NullMarked;
