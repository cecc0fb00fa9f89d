/// Cuts a task graph for one worker into stages for several, with an exchange wherever rows must move.
@NullMarked
package dev.skein.planner.distribute;

import org.jspecify.annotations.NullMarked;
