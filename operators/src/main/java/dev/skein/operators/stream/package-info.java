/// Operators that keep their rows' order: filter, projection, limit, literal sources, and spools as sinks and sources.
@NullMarked
package dev.skein.operators.stream;

import org.jspecify.annotations.NullMarked;
