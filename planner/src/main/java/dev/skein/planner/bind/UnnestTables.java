package dev.skein.planner.bind;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/// Binds `unnest` in a FROM clause, and the series that are not of constant integers, which are lists too. After a
/// comma, the rows before it are expanded as they stream by, with no join.
final class UnnestTables {
    private UnnestTables() {}

    static boolean holds(Relation relation, Environment environment) {
        return switch (relation) {
            case Relation.Aliased aliased ->
                aliased.input() instanceof Relation.TableFunction function && holds(function, environment);
            case Relation.TableFunction function ->
                environment.binding().catalog().macro(function.name(), true) == null
                        && (function.name().equals("unnest")
                                || (TableFunctions.isSeries(function) && !isPlain(function, environment)));
            case Relation.Join join ->
                join.type() == Relation.JoinType.INNER
                        && join.condition() == null
                        && !(join.right() instanceof Relation.Join)
                        && holds(join.right(), environment);
            default -> false;
        };
    }

    static Scope bind(Relation relation, Environment environment) {
        if (!(relation instanceof Relation.Join join)) {
            return append(ExpressionBinder.withoutColumns(environment, "FROM").scope(), relation, environment);
        }
        environment.binding().budget().enter(join.position());
        Scope left = FromBinder.bind(join.left(), environment);
        environment.binding().budget().leave();
        return append(left, join.right(), environment);
    }

    private static boolean isPlain(Relation.TableFunction series, Environment environment) {
        List<Expression> arguments = series.arguments();
        return SyntaxTrees.find(arguments, node -> node instanceof Expression.Column || node instanceof Query)
                        .isEmpty()
                && arguments.stream().noneMatch(UnnestTables::isOrdinality)
                && (arguments.size() != 3
                        || !ExpressionBinder.withoutColumns(environment, series.name())
                                .operand(arguments.getLast())
                                .type()
                                .equals(Type.INTERVAL));
    }

    private static boolean isOrdinality(Expression argument) {
        return argument instanceof Expression.Named named && named.name().equals(Relation.TableFunction.ORDINALITY);
    }

    private static Scope append(Scope left, Relation relation, Environment environment) {
        var function =
                (Relation.TableFunction) (relation instanceof Relation.Aliased aliased ? aliased.input() : relation);
        Position position = function.position();
        environment.binding().budget().countRelation(position);
        List<Expression> arguments = function.arguments().stream()
                .filter(argument -> !isOrdinality(argument))
                .toList();
        Expression call = new Expression.Call(position, function.name(), arguments);
        Expression list = TableFunctions.isSeries(function) || arguments.size() != 1 ? call : arguments.getFirst();
        ExpressionBinder binder = new ExpressionBinder(environment, left, Clause.plain("FROM"));
        Operand operand = binder.operand(list);
        if (operand.type().kind() != Type.Kind.LIST) {
            throw position.bindError("In FROM, UNNEST takes one list, not " + operand.type());
        }
        List<RexNode> values = Plans.columns(left.plan());
        List<Scope.Column> added = new ArrayList<>();
        add(function.name(), operand.node(), function, values, added);
        if (arguments.size() < function.arguments().size()) {
            Expression places =
                    Rewrites.call("generate_series", Rewrites.number(position, 1), Rewrites.call("len", list));
            add("ordinality", binder.again(places).node(), function, values, added);
        }
        RelNode plan = Plans.project(left.plan(), values, null, left);
        List<Scope.Column> columns = new ArrayList<>(left.columns());
        if (relation instanceof Relation.Aliased aliased) {
            List<String> names = aliased.columns().isEmpty() ? List.of(aliased.alias()) : aliased.columns();
            columns.addAll(new Scope(plan, added)
                    .aliased(aliased.position(), aliased.alias(), names)
                    .columns());
        } else {
            columns.addAll(added);
        }
        return new Scope(plan, columns);
    }

    private static void add(
            String name, RexNode list, Relation.TableFunction table, List<RexNode> values, List<Scope.Column> columns) {
        values.add(ListExpansions.placeholder(list));
        columns.add(new Scope.Column(
                table.name(), new Field(name, RelTypes.typeOf(list).element()), values.size() - 1, false));
    }
}
