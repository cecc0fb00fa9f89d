/// Turns the stages of a task graph into pipelines and tasks, and runs them.
@NullMarked
package dev.skein.worker;

import org.jspecify.annotations.NullMarked;
