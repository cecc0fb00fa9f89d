package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;

/// Computes a group key that the other keys determine once for each group, not for each row.
///
///     Aggregate by x, x + 1, 'a'   =>   Project x, x + 1, 'a' (Aggregate by x)
final class DropDependentKeys extends PlanRewrite {
    @Override
    public RelNode rewrite(RelNode rel) {
        RelNode rewritten = rewriteInputs(rel);
        if (!(rewritten instanceof Aggregate aggregate) || !(aggregate.getInput() instanceof Project project)) {
            return rewritten;
        }
        List<Expr> inputs = Rels.expressions(project);
        List<Expr> keys = inputs.subList(0, aggregate.getGroupCount());
        List<Expr> kept = new ArrayList<>(keys);
        kept.removeIf(key -> !(key instanceof Expr.Column) && isDetermined(key, keys));
        // Without any key there would be a group even of no rows.
        if (kept.size() == keys.size() || kept.isEmpty()) {
            return aggregate;
        }
        List<Expr> below = new ArrayList<>(kept);
        List<Integer> arguments =
                Rels.readBy(aggregate.getAggCallList()).distinct().boxed().toList();
        arguments.forEach(argument -> below.add(inputs.get(argument)));
        // A volatile key that is also an argument must not be computed twice.
        if (!below.stream().allMatch(Conditions::isDeterministic)) {
            return aggregate;
        }
        RelNode narrow = Rels.aggregate(
                Rels.project(project.getInput(), below),
                kept.size(),
                aggregate.getAggCallList().stream()
                        .map(call -> Rels.renumber(call, argument -> kept.size() + arguments.indexOf(argument)))
                        .toList());
        List<Expr> above = new ArrayList<>();
        keys.forEach(key -> above.add(over(key, kept)));
        above.addAll(Columns.of(narrow, kept.size(), Columns.count(narrow)));
        return Rels.project(narrow, above);
    }

    private static boolean isDetermined(Expr expression, List<Expr> keys) {
        if (expression instanceof Expr.Column) {
            // A group holds values that a function can tell apart, such as -0.0 and 0.0.
            Type type = expression.type();
            return keys.contains(expression) && !type.isFloating() && !type.isNested() && !type.equals(Type.INTERVAL);
        }
        return Conditions.isDeterministic(expression)
                && expression.children().stream().allMatch(child -> isDetermined(child, keys));
    }

    private static Expr over(Expr expression, List<Expr> keys) {
        return keys.contains(expression)
                ? new Expr.Column(keys.indexOf(expression), expression.type())
                : expression.mapChildren(child -> over(child, keys));
    }
}
