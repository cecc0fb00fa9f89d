/// Skein's types, constants, operators and leaves in Calcite's algebra: the language between binder and optimizer.
///
/// ## Relations
///
/// The binder emits [dev.skein.planner.algebra.SourceScan], [dev.skein.planner.algebra.ConstantRows],
/// [dev.skein.planner.algebra.RangeScan], [dev.skein.planner.algebra.SharedScan] and these of Calcite's nodes:
///
/// - `LogicalProject` and `LogicalFilter`.
/// - `LogicalJoin`: INNER, LEFT, RIGHT, FULL, SEMI or ANTI. A comma or CROSS JOIN is INNER on TRUE.
/// - `LogicalAggregate`: one grouping set, which is the first columns of its input. SELECT DISTINCT and UNION without
///   ALL are aggregates without calls.
/// - `LogicalUnion`, always ALL, and `LogicalIntersect` and `LogicalMinus`, never ALL. Their inputs have equal types,
///   apart from nullability.
/// - `LogicalSort`: every key states its NULL direction. Offset and fetch are absent or `RexLiteral`s of type BIGINT.
///
/// Field names are for EXPLAIN only. Nullability means nothing to the engine, and nearly every type is nullable.
///
/// ## Expressions
///
/// [dev.skein.planner.algebra.Calls] and [dev.skein.planner.algebra.Literals] make every expression, and every
/// coercion is explicit. Read a constant through `Literals`, since most are not `RexLiteral`s.
///
/// ## Subqueries
///
/// A `RexSubQuery` appears only in a `LogicalFilter` or a `LogicalProject`, never in a join's condition. It is one of:
///
/// - `SCALAR_QUERY` over one column.
/// - `EXISTS`, over any number of columns.
/// - `IN`, with one operand of the type of the subquery's one column. `NOT IN` and `<> ALL` are `NOT(IN)`.
/// - `SOME`, likewise, with the `comparisonKind` of its `SqlQuantifyOperator` one of `<> < <= > >=`. `x < ALL (…)` is
///   `NOT(x >= SOME (…))`.
///
/// An operand may itself hold a subquery.
///
/// A subquery reads an outer column as `RexFieldAccess(RexCorrelVariable, index)`. The variable stands for the input
/// row of the filter or project that holds the subquery, and is the one member of that node's `getVariablesSet()`; the
/// set is empty if no subquery of the node reads its input. No two nodes declare the same variable, and an access may
/// lie at any depth below its declaration, in any project, filter or join condition, also within further subqueries.
@NullMarked
package dev.skein.planner.algebra;

import org.jspecify.annotations.NullMarked;
