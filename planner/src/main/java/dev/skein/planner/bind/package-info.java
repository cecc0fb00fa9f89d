/// Resolves the names and types of a syntax tree, and emits the algebra that `planner.algebra` describes.
@NullMarked
package dev.skein.planner.bind;

import org.jspecify.annotations.NullMarked;
