package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.WindowSpec;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.Rels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;

/// Drops the columns, expressions and aggregates that nothing reads.
///
///     Project a.x                   Project a.x
///       JOIN on a.k = b.k     =>      JOIN on a.k = b.k
///         Scan a                        Project x, k (Scan a)
///         Scan b                        Project k (Scan b)
///
/// Whatever stores rows gets exactly the columns it needs. Elsewhere an unread column is free, and may stay.
final class PruneColumns {
    /// A relation with at least the columns asked for, and where each of them is now.
    private record Pruned(RelNode rel, IntUnaryOperator position) {}

    private final Map<Integer, BitSet> readOfShared = new HashMap<>();
    private final Map<Integer, RelNode> shared = new HashMap<>();
    private boolean readGrew;

    private PruneColumns() {}

    static RelNode apply(RelNode plan) {
        PruneColumns pass = new PruneColumns();
        BitSet all = new BitSet();
        all.set(0, Columns.count(plan));
        RelNode result;
        // A shared subplan keeps what any reader needs, which is known only once all of them have been seen.
        do {
            pass.readGrew = false;
            pass.shared.clear();
            result = pass.exactly(plan, all);
        } while (pass.readGrew);
        return result;
    }

    private RelNode exactly(RelNode rel, BitSet needed) {
        return select(prune(rel, needed), needed).rel;
    }

    private static Pruned select(Pruned pruned, BitSet needed) {
        List<Expr> columns = new ArrayList<>();
        for (int column = needed.nextSetBit(0); column >= 0; column = needed.nextSetBit(column + 1)) {
            columns.add(Columns.of(pruned.rel, pruned.position.applyAsInt(column)));
        }
        return new Pruned(Rels.project(pruned.rel, columns), rank(needed));
    }

    private Pruned prune(RelNode rel, BitSet needed) {
        if (rel instanceof SourceScan || (rel instanceof Filter && rel.getInput(0) instanceof SourceScan)) {
            return select(new Pruned(rel, column -> column), needed);
        }
        return switch (rel) {
            case Filter filter -> {
                List<Expr> conjuncts = Rels.conjuncts(filter);
                Pruned input = prune(filter.getInput(), union(needed, Columns.readBy(conjuncts)));
                yield new Pruned(Rels.filter(input.rel, Columns.renumber(conjuncts, input.position)), input.position);
            }
            case Project project -> project(project, needed);
            case HashJoin join -> join(join, needed);
            case Aggregate aggregate -> aggregate(aggregate, needed);
            case Sort sort -> {
                BitSet read = union(needed, new BitSet());
                sort.getCollation().getKeys().forEach(read::set);
                yield new Pruned(Rels.sort(sort, exactly(sort.getInput(), read), rank(read)), rank(read));
            }
            case WindowRel window -> window(window, needed);
            case Union union -> {
                List<RelNode> inputs = new ArrayList<>();
                union.getInputs().forEach(input -> inputs.add(exactly(input, needed)));
                yield new Pruned(LogicalUnion.create(inputs, true), rank(needed));
            }
            case ListExpansion unnest -> {
                BitSet read = union(needed, new BitSet());
                unnest.columns().forEach(read::set);
                Pruned input = new Pruned(exactly(unnest.getInput(), read), rank(read));
                List<Integer> lists = unnest.columns().stream()
                        .map(input.position::applyAsInt)
                        .toList();
                yield new Pruned(new ListExpansion(input.rel, lists), input.position);
            }
            case SharedScan scan -> shared(scan, needed);
            case Recursion _ -> {
                BitSet all = new BitSet();
                all.set(0, Columns.count(rel));
                List<RelNode> inputs = List.of(exactly(rel.getInput(0), all), exactly(rel.getInput(1), all));
                yield new Pruned(Rels.withInputs(rel, inputs), column -> column);
            }
            default -> new Pruned(rel, column -> column);
        };
    }

    private Pruned project(Project project, BitSet needed) {
        List<Expr> all = Rels.expressions(project);
        List<Expr> kept = new ArrayList<>();
        for (int column = needed.nextSetBit(0); column >= 0; column = needed.nextSetBit(column + 1)) {
            kept.add(all.get(column));
        }
        Pruned input = prune(project.getInput(), Columns.readBy(kept));
        if (Columns.arePlain(kept)) {
            return new Pruned(input.rel, column -> input.position.applyAsInt(((Expr.Column) all.get(column)).index()));
        }
        return new Pruned(Rels.project(input.rel, Columns.renumber(kept, input.position)), rank(needed));
    }

    private Pruned join(HashJoin join, BitSet needed) {
        JoinKind kind = join.kind();
        int width = join.leftWidth();
        int rightStart = kind.emitsProbeColumns() ? width : 0;
        BitSet read = Columns.readBy(join.expressions());
        BitSet ofLeft = union(read.get(0, width), needed.get(0, rightStart));
        BitSet ofRight = read.get(width, width + Columns.count(join.getRight()));
        if (kind.emitsBuildColumns()) {
            ofRight.or(needed.get(rightStart, Columns.count(join)));
        }
        Pruned left = prune(join.getLeft(), ofLeft);
        IntUnaryOperator right = rank(ofRight);
        int newWidth = Columns.count(left.rel);
        IntUnaryOperator inPair = column ->
                column < width ? left.position.applyAsInt(column) : newWidth + right.applyAsInt(column - width);
        RelNode pruned =
                join.with(left.rel, exactly(join.getRight(), ofRight), expression -> expression.mapColumns(inPair));
        if (kind.emitsMark()) {
            return new Pruned(pruned, column -> column < width ? left.position.applyAsInt(column) : newWidth);
        }
        return new Pruned(pruned, kind.emitsProbeColumns() ? inPair : right);
    }

    private Pruned aggregate(Aggregate aggregate, BitSet needed) {
        int keys = aggregate.getGroupCount();
        BitSet kept = union(needed, new BitSet());
        kept.set(0, keys);
        if (kept.isEmpty()) {
            return new Pruned(ConstantRows.oneRow(aggregate.getCluster()), column -> column);
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (int column = kept.nextSetBit(keys); column >= 0; column = kept.nextSetBit(column + 1)) {
            calls.add(aggregate.getAggCallList().get(column - keys));
        }
        BitSet read = new BitSet();
        read.set(0, keys);
        Rels.readBy(calls).forEach(read::set);
        IntUnaryOperator position = rank(read);
        calls.replaceAll(call -> Rels.renumber(call, position));
        return new Pruned(Rels.aggregate(exactly(aggregate.getInput(), read), keys, calls), rank(kept));
    }

    private Pruned window(WindowRel window, BitSet needed) {
        int width = window.inputWidth();
        BitSet calls = needed.get(width, Columns.count(window));
        if (calls.isEmpty()) {
            return prune(window.getInput(), needed);
        }
        WindowSpec spec = window.spec()
                .withCalls(calls.stream().mapToObj(window.spec().calls()::get).toList());
        BitSet read = union(needed.get(0, width), spec.columns());
        IntUnaryOperator position = rank(union(read, needed));
        return new Pruned(new WindowRel(exactly(window.getInput(), read), spec.mapColumns(position)), position);
    }

    private Pruned shared(SharedScan scan, BitSet needed) {
        BitSet before = readOfShared.get(scan.sharedId());
        BitSet read = before == null ? needed : union(before, needed);
        readOfShared.put(scan.sharedId(), read);
        RelNode pruned = shared.get(scan.sharedId());
        if (pruned == null || !read.equals(before)) {
            readGrew |= pruned != null;
            pruned = scan.withDefinition(exactly(scan.definition(), read));
            shared.put(scan.sharedId(), pruned);
        }
        return new Pruned(pruned, rank(read));
    }

    private static BitSet union(BitSet one, BitSet other) {
        BitSet union = (BitSet) one.clone();
        union.or(other);
        return union;
    }

    /// Maps each member to its place among the members.
    private static IntUnaryOperator rank(BitSet members) {
        int[] ranks = new int[members.length()];
        int rank = 0;
        for (int member = members.nextSetBit(0); member >= 0; member = members.nextSetBit(member + 1)) {
            ranks[member] = rank++;
        }
        return member -> ranks[member];
    }
}
