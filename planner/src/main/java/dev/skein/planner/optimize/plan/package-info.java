/// What the rewrites are written with: the join node, and ways to read and build Calcite's nodes.
///
/// Rewrites read expressions as `Expr`s, the form that the kernels, the samples and the failure analysis all take.
@NullMarked
package dev.skein.planner.optimize.plan;

import org.jspecify.annotations.NullMarked;
