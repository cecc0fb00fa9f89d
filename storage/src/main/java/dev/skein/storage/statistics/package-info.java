/// Estimates for the planner, from footers and a few blocks of a table.
@NullMarked
package dev.skein.storage.statistics;

import org.jspecify.annotations.NullMarked;
