/// Chooses the order and the build sides of joins. It sees only numbers: a set of relations is a bit mask.
@NullMarked
package dev.skein.planner.optimize.order;

import org.jspecify.annotations.NullMarked;
