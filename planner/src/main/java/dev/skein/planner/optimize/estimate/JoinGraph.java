package dev.skein.planner.optimize.estimate;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.planner.optimize.order.JoinProblem;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;

/// A group of adjacent joins, taken apart into its inputs and its conditions. The inputs' columns are numbered
/// through, and every expression here uses those numbers.
///
/// A semi, anti, left, single or mark join acts on each left row by itself, so it commutes with inner joins of its left
/// side. Its right side becomes an input that keeps the join's kind and conditions.
public final class JoinGraph {
    /// A relation that is not taken apart any further.
    ///
    /// @param requires for a kind other than INNER, the inputs that must be on the left of its join
    /// @param mark the number of the column that a mark join adds
    public record Input(
            RelNode rel,
            List<Integer> columns,
            JoinKind kind,
            List<Expr> conditions,
            Expr test,
            long requires,
            int mark) {}

    private final List<Input> inputs = new ArrayList<>();
    private final List<Integer> relationByColumn = new ArrayList<>();
    private final List<Expr> conditions = new ArrayList<>();
    private final List<Expr> lateConditions = new ArrayList<>();
    private final EqualColumns equalColumns = new EqualColumns();
    private final List<Integer> outputs;
    private int joins;

    /// `root` satisfies [#isRoot].
    public JoinGraph(RelNode root) {
        outputs = flatten(root instanceof Filter filter ? filter.getInput() : root);
        if (root instanceof Filter filter) {
            for (Expr conjunct : Columns.renumber(Rels.conjuncts(filter), outputs::get)) {
                if (Conditions.isHarmless(conjunct) || servesAsKey(conjunct) || isOnlyBound(conjunct)) {
                    addCondition(conjunct);
                } else {
                    lateConditions.add(conjunct);
                }
            }
        }
    }

    public static boolean isRoot(RelNode rel) {
        return rel instanceof Filter filter ? isJoin(filter.getInput()) : rel instanceof HashJoin && isJoin(rel);
    }

    public List<Input> inputs() {
        return inputs;
    }

    /// The input that a set of one stands for.
    public Input input(long relation) {
        return inputs.get(Long.numberOfTrailingZeros(relation));
    }

    /// The root's columns.
    public List<Integer> outputs() {
        return outputs;
    }

    public EqualColumns equalColumns() {
        return equalColumns;
    }

    /// The conditions, other than [#equalColumns], that may be tested as soon as their columns are there.
    public List<Expr> conditions() {
        return conditions;
    }

    /// The conditions that can fail or are not deterministic, and so are tested after all joins, in this order.
    public List<Expr> lateConditions() {
        return lateConditions;
    }

    public int relationOf(int column) {
        return relationByColumn.get(column);
    }

    public long relationsOf(Expr expression) {
        long relations = 0;
        BitSet columns = Columns.readBy(expression);
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            relations |= 1L << relationOf(column);
        }
        return relations;
    }

    /// For an equality whose operands read different inputs, those of its left operand; otherwise 0.
    long keySide(Expr condition) {
        if (condition instanceof Expr.Compare(Comparison comparison, Expr left, Expr right)
                && (comparison == Comparison.EQUAL || comparison == Comparison.NOT_DISTINCT)
                && relationsOf(right) != 0
                && (relationsOf(left) & relationsOf(right)) == 0) {
            return relationsOf(left);
        }
        return 0;
    }

    private static boolean isJoin(RelNode rel) {
        return switch (rel) {
            case HashJoin join -> join.kind() != JoinKind.FULL_OUTER;
            case Project project -> isJoin(project.getInput()) && Columns.arePlain(Rels.expressions(project));
            case Filter filter ->
                isJoin(filter.getInput()) && Rels.conjuncts(filter).stream().allMatch(Conditions::isHarmless);
            default -> false;
        };
    }

    private List<Integer> flatten(RelNode rel) {
        if (joins == JoinProblem.MAX_RELATIONS - 1 || !isJoin(rel)) {
            List<Integer> columns = newColumns(Columns.count(rel));
            inputs.add(new Input(rel, columns, JoinKind.INNER, List.of(), Conditions.TRUE, 0, -1));
            return columns;
        }
        if (rel instanceof HashJoin join) {
            if (join.kind() == JoinKind.BUILD_OUTER || !join.kind().emitsProbeColumns()) {
                return flatten(join.mirrored());
            }
            joins++;
            return join.kind() == JoinKind.INNER ? flattenInner(join) : attach(join);
        }
        List<Integer> columns = flatten(rel.getInput(0));
        if (rel instanceof Project project) {
            List<Integer> picked = new ArrayList<>();
            Rels.expressions(project).forEach(column -> picked.add(columns.get(((Expr.Column) column).index())));
            return picked;
        }
        Columns.renumber(Rels.conjuncts((Filter) rel), columns::get).forEach(this::addCondition);
        return columns;
    }

    private List<Integer> flattenInner(HashJoin join) {
        List<Integer> columns = new ArrayList<>(flatten(join.getLeft()));
        columns.addAll(flatten(join.getRight()));
        Columns.renumber(join.conditions(), columns::get).forEach(this::addCondition);
        return columns;
    }

    private List<Integer> attach(HashJoin join) {
        int first = inputs.size();
        List<Integer> left = flatten(join.getLeft());
        long wholeLeft = (1L << inputs.size()) - (1L << first);
        List<Integer> right = newColumns(Columns.count(join.getRight()));
        int mark = newColumns(1).getFirst();
        List<Integer> pair = new ArrayList<>(left);
        pair.addAll(right);
        List<Expr> expressions = Columns.renumber(join.expressions(), pair::get);
        // A join that can fail must not meet left rows that the joins below it would have dropped.
        boolean harmless =
                join.kind() != JoinKind.SINGLE && expressions.stream().allMatch(Conditions::isHarmless);
        long requires = harmless ? relationsOf(Conditions.and(expressions)) & wholeLeft : wholeLeft;
        Expr test = expressions.removeLast();
        inputs.add(new Input(join.getRight(), right, join.kind(), expressions, test, requires, mark));
        List<Integer> columns = new ArrayList<>(join.kind().emitsBuildColumns() ? pair : left);
        columns.addAll(join.kind().emitsMark() ? List.of(mark) : List.of());
        return columns;
    }

    private List<Integer> newColumns(int count) {
        List<Integer> columns = new ArrayList<>(count);
        for (int column = 0; column < count; column++) {
            columns.add(relationByColumn.size());
            relationByColumn.add(inputs.size());
        }
        return columns;
    }

    private void addCondition(Expr condition) {
        long relations = relationsOf(condition);
        boolean betweenInnerInputs = Long.bitCount(relations) == 2
                && input(relations).kind == JoinKind.INNER
                && input(Long.highestOneBit(relations)).kind == JoinKind.INNER;
        if (!betweenInnerInputs || !equalColumns.add(condition)) {
            conditions.add(condition);
        }
    }

    /// Whether an inequality that can fail is between the two sides of a cross product, and so meets all their rows.
    private boolean isOnlyBound(Expr condition) {
        return condition instanceof Expr.Compare(Comparison comparison, Expr left, Expr right)
                && comparison.orders()
                && (relationsOf(left) ^ relationsOf(right)) == relationsOf(condition)
                && Long.bitCount(relationsOf(left)) == 1
                && Long.bitCount(relationsOf(right)) == 1
                && Conditions.isDeterministic(condition)
                && inputs.size() == 2
                && inputs.getLast().kind == JoinKind.INNER
                && equalColumns.classes().isEmpty()
                && lateConditions.isEmpty()
                && conditions.stream().allMatch(other -> keySide(other) == 0);
    }

    /// Whether an equality that can fail is all that saves its two sides from a cross product, or only adds a small
    /// constant. It then serves as a key, at the price of being computed for every row of either side. It overtakes
    /// no condition that can fail on the same inputs, which might be its guard.
    private boolean servesAsKey(Expr condition) {
        long reached = keySide(condition);
        long relations = relationsOf(condition);
        if (reached == 0 || !Conditions.isDeterministic(condition)) {
            return false;
        }
        long otherSide = relations & ~reached;
        List<Long> links = new ArrayList<>();
        conditions.forEach(other -> links.add(keySide(other) == 0 ? 0 : relationsOf(other)));
        for (List<Integer> members : equalColumns.classes()) {
            links.add(members.stream()
                    .mapToLong(column -> 1L << relationOf(column))
                    .reduce(0, (a, b) -> a | b));
        }
        for (int round = 0; round < links.size(); round++) {
            for (long link : links) {
                reached |= (link & reached) == 0 ? 0 : link;
            }
        }
        return ((reached & otherSide) == 0 || Conditions.isOffsetEquality(condition))
                && lateConditions.stream().noneMatch(earlier -> (relationsOf(earlier) & relations) != 0);
    }
}
