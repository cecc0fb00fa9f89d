package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.Relation.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds a join, and works out which names its result has.
final class JoinBinder {
    private final Relation.Join join;
    private final Position position;
    private final Environment environment;
    private final Scope left;
    private final Scope right;
    private final boolean lateral;

    /// Both sides' columns, as the condition sees them.
    private final Scope pairs;

    private JoinBinder(Relation.Join join, Environment environment) {
        this.join = join;
        this.position = join.position();
        this.environment = environment;
        this.left = FromBinder.bind(join.left(), environment);
        this.right = FromBinder.bind(
                join.right(), environment.inside(new ColumnBinder(environment, left, Clause.plain("a lateral join"))));
        this.lateral = Correlations.reads(right.plan(), left);
        if (lateral && (isAsOf() || (join.type() != JoinType.INNER && join.type() != JoinType.LEFT))) {
            throw position.bindError("Only in an inner or left join can the right side read the left side");
        }
        List<Scope.Column> columns = new ArrayList<>(left.columns());
        right.columns().forEach(column -> columns.add(column.shifted(left.width())));
        this.pairs = new Scope(
                lateral
                        ? LateralJoins.cross(left, right.plan())
                        : Plans.join(left.plan(), right.plan(), Literals.TRUE, JoinRelType.INNER),
                columns);
    }

    static Scope bind(Relation.Join join, Environment environment) {
        Budget budget = environment.binding().budget();
        budget.enter(join.position());
        Scope bound = new JoinBinder(join, environment).bind();
        budget.leave();
        return bound;
    }

    private Scope bind() {
        return bind(join.condition());
    }

    private Scope bind(Relation.@Nullable JoinCondition stated) {
        return switch (stated) {
            case null -> pairs;
            case Relation.AsOf asOf -> bind(asOf.condition());
            case Relation.Positional _ -> new Scope(Numbering.sideBySide(left.plan(), right.plan()), pairs.columns());
            case Relation.On on -> {
                RexNode condition =
                        new ExpressionBinder(environment, pairs, Clause.plain("ON")).condition(on.condition());
                yield new Scope(plan(condition), keepsLeftOnly() ? left.columns() : pairs.columns());
            }
            case Relation.Using using -> using(using.columns());
            case Relation.Natural _ -> using(commonNames());
        };
    }

    private RelNode plan(RexNode condition) {
        JoinRelType type = JoinRelType.valueOf(join.type().name());
        if (isAsOf()) {
            return new AsOfJoin(left, right, pairs, position).join(condition, type);
        }
        if (!lateral) {
            return new JoinSubqueries(left, right.plan(), pairs, position, environment.binding()).join(condition, type);
        }
        return type == JoinRelType.INNER
                ? Plans.filter(pairs.plan(), condition, pairs)
                : LateralJoins.filtering(left, right.plan(), condition, pairs, type);
    }

    private boolean isAsOf() {
        return join.condition() instanceof Relation.AsOf;
    }

    private boolean keepsLeftOnly() {
        return join.type() == JoinType.SEMI || join.type() == JoinType.ANTI;
    }

    private List<String> commonNames() {
        List<String> names = left.visible().stream()
                .map(Scope.Column::name)
                .filter(name -> !right.matches(reference(name)).isEmpty())
                .toList();
        if (names.isEmpty()) {
            throw position.bindError("The sides of the NATURAL JOIN have no column name in common");
        }
        return names;
    }

    private record Pair(Scope.Column left, Scope.Column right) {}

    private Scope using(List<String> names) {
        List<Pair> keys = names.stream()
                .map(name -> new Pair(column(left, name), column(right, name).shifted(left.width())))
                .distinct()
                .toList();
        RelNode plan = plan(Calls.and(keys.stream()
                .map(key -> coercer()
                        .compare(
                                isAsOf() && key.equals(keys.getLast()) ? Comparison.GREATER_OR_EQUAL : Comparison.EQUAL,
                                operand(key.left),
                                operand(key.right),
                                position))
                .toList()));
        return keepsLeftOnly() ? new Scope(plan, left.columns()) : merge(plan, keys);
    }

    /// Each pair answers to its bare name as one column, in the place of the left one.
    private Scope merge(RelNode plan, List<Pair> keys) {
        List<Scope.Column> columns = new ArrayList<>(pairs.columns());
        List<RexNode> values = Plans.columns(plan);
        for (Pair key : keys) {
            columns.set(columns.indexOf(key.right), key.right.hidden());
            Scope.Column merged = switch (join.type()) {
                case RIGHT ->
                    new Scope.Column(
                            null, new Field(key.left.name(), key.right.field().type()), key.right.index(), false);
                case FULL -> coalesce(key, values);
                default -> null;
            };
            if (merged != null) {
                int place = columns.indexOf(key.left);
                columns.set(place, key.left.hidden());
                columns.add(place, merged);
            }
        }
        return new Scope(join.type() == JoinType.FULL ? Plans.project(plan, values) : plan, columns);
    }

    private Scope.Column coalesce(Pair key, List<RexNode> values) {
        List<Operand> sides = List.of(
                new Operand(values.get(key.left.index()), false, position),
                new Operand(values.get(key.right.index()), false, position));
        Type type = coercer().commonType(sides, position);
        values.add(Calls.coalesce(Coercer.cast(sides, type)));
        return new Scope.Column(null, new Field(key.left.name(), type), values.size() - 1, false);
    }

    private Scope.Column column(Scope side, String name) {
        Expression.Column reference = reference(name);
        Scope.Column column = side.find(reference);
        if (column != null) {
            return column;
        }
        throw ColumnBinder.unknownColumn(
                reference, side.visible().stream().map(Scope.Column::name).toList());
    }

    private Operand operand(Scope.Column column) {
        return new Operand(pairs.read(column, position), false, position);
    }

    private Expression.Column reference(String name) {
        return new Expression.Column(position, List.of(name));
    }

    private Coercer coercer() {
        return environment.binding().coercer();
    }
}
