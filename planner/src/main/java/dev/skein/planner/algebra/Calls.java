package dev.skein.planner.algebra;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/// Makes calls from operands that already have the right types. Comparisons, AND, OR, NOT, IS NULL, IS TRUE, CASE and
/// COALESCE are Calcite's standard operators; everything else is a [SkeinOperator].
public final class Calls {
    private Calls() {}

    public static RexNode function(String name, boolean deterministic, List<RexNode> arguments, Type result) {
        return make(
                result, new SkeinOperator(name, new SkeinOperator.Function(name, deterministic), result), arguments);
    }

    /// See [Expr.Apply].
    public static RexNode apply(Expr.Traversal traversal, Expr body, List<RexNode> arguments, Type result) {
        var lambda = new SkeinOperator.Lambda(traversal, body);
        return make(result, new SkeinOperator(traversal.name(), lambda, result), arguments);
    }

    /// Returns the argument itself if it has the type.
    public static RexNode cast(RexNode argument, Type type, boolean orNull) {
        if (RelTypes.typeOf(argument).equals(type)) {
            return argument;
        }
        String name = (orNull ? "TRY_CAST:" : "CAST:") + type;
        return make(type, new SkeinOperator(name, new SkeinOperator.Cast(type, orNull), type), List.of(argument));
    }

    public static RexNode in(RexNode argument, List<Value> values) {
        var list = new SkeinOperator.InList(List.copyOf(values));
        return make(Type.BOOLEAN, new SkeinOperator("IN_LIST", list, Type.BOOLEAN), List.of(argument));
    }

    public static RexNode compare(Comparison comparison, RexNode left, RexNode right) {
        SqlOperator operator = switch (comparison) {
            case EQUAL -> SqlStdOperatorTable.EQUALS;
            case NOT_EQUAL -> SqlStdOperatorTable.NOT_EQUALS;
            case LESS -> SqlStdOperatorTable.LESS_THAN;
            case LESS_OR_EQUAL -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
            case GREATER -> SqlStdOperatorTable.GREATER_THAN;
            case GREATER_OR_EQUAL -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            case DISTINCT -> SqlStdOperatorTable.IS_DISTINCT_FROM;
            case NOT_DISTINCT -> SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
        };
        return make(Type.BOOLEAN, operator, List.of(Keys.of(comparison, left), Keys.of(comparison, right)));
    }

    /// The comparison that a kind stands for, or null.
    public static @Nullable Comparison comparison(SqlKind kind) {
        return switch (kind) {
            case EQUALS -> Comparison.EQUAL;
            case NOT_EQUALS -> Comparison.NOT_EQUAL;
            case LESS_THAN -> Comparison.LESS;
            case LESS_THAN_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
            case GREATER_THAN -> Comparison.GREATER;
            case GREATER_THAN_OR_EQUAL -> Comparison.GREATER_OR_EQUAL;
            case IS_DISTINCT_FROM -> Comparison.DISTINCT;
            case IS_NOT_DISTINCT_FROM -> Comparison.NOT_DISTINCT;
            default -> null;
        };
    }

    /// Flattens nested ANDs and keeps the terms' order. Without terms it is TRUE.
    public static RexNode and(List<RexNode> terms) {
        return terms.isEmpty() ? Literals.TRUE : connect(SqlStdOperatorTable.AND, terms);
    }

    /// Flattens nested ORs and keeps the terms' order. Without terms it is FALSE.
    public static RexNode or(List<RexNode> terms) {
        return terms.isEmpty() ? Literals.FALSE : connect(SqlStdOperatorTable.OR, terms);
    }

    public static RexNode not(RexNode condition) {
        return make(Type.BOOLEAN, SqlStdOperatorTable.NOT, List.of(condition));
    }

    public static RexNode isNull(RexNode argument) {
        return make(Type.BOOLEAN, SqlStdOperatorTable.IS_NULL, List.of(argument));
    }

    /// Has the type BOOLEAN NOT NULL, which Calcite demands of an aggregate's FILTER.
    public static RexNode isTrue(RexNode condition) {
        return Algebra.REX.makeCall(Literals.TRUE.getType(), SqlStdOperatorTable.IS_TRUE, List.of(condition));
    }

    /// Conditions and results alternate, and the ELSE result comes last.
    public static RexNode choice(List<RexNode> parts) {
        return make(RelTypes.typeOf(parts.getLast()), SqlStdOperatorTable.CASE, parts);
    }

    public static RexNode coalesce(List<RexNode> arguments) {
        return arguments.size() == 1
                ? arguments.getFirst()
                : make(RelTypes.typeOf(arguments.getFirst()), SqlStdOperatorTable.COALESCE, arguments);
    }

    static RexNode make(Type type, SqlOperator operator, List<RexNode> operands) {
        return Algebra.REX.makeCall(RelTypes.of(type), operator, operands);
    }

    private static RexNode connect(SqlOperator connective, List<RexNode> terms) {
        if (terms.size() == 1) {
            return terms.getFirst();
        }
        List<RexNode> flat = new ArrayList<>(terms.size());
        for (RexNode term : terms) {
            if (term instanceof RexCall call && call.isA(connective.getKind())) {
                flat.addAll(call.getOperands());
            } else {
                flat.add(term);
            }
        }
        return make(Type.BOOLEAN, connective, flat);
    }
}
