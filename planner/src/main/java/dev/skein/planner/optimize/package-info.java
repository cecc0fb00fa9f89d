/// Rewrites the binder's plan into a fast one, a pass to a file.
@NullMarked
package dev.skein.planner.optimize;

import org.jspecify.annotations.NullMarked;
