/// Turns SQL text into a task graph.
@NullMarked
package dev.skein.planner;

import org.jspecify.annotations.NullMarked;
