package dev.skein.operators.window;

import dev.skein.core.plan.WindowSpec;
import dev.skein.exchange.spool.StoredColumn;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Step;
import dev.skein.operators.sort.SortedRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;

/// The sorted rows of a window, where their partitions and peer groups begin, and the steps that prepare all this.
final class WindowRows {
    private record Choice(int column, int filter) {}

    final WindowSpec spec;
    final SortedRows sorted;
    final OperatorContext context;
    final Marks partitions;
    final Marks peers;
    private final List<Supplier<Step>> steps = new ArrayList<>();
    private final Map<Choice, Marks> chosen = new HashMap<>();

    WindowRows(WindowSpec spec, SortedRows sorted, OperatorContext context) {
        this.spec = spec;
        this.sorted = sorted;
        this.context = context;
        this.partitions = new Marks(size(), context.account());
        this.peers = new Marks(size(), context.account());
        steps.addAll(sorted.steps());
        steps.addAll(List.of(this::findBoundaries, partitions::index, peers::index));
    }

    private Step findBoundaries() {
        int partitionKeys = spec.partition().size();
        int keys = partitionKeys + spec.order().size();
        return Marks.overRanges(size(), () -> {
            IntBinaryOperator matcher = sorted.newKeyMatcher();
            return (start, end) -> {
                for (int position = start; position < end; position++) {
                    int equal = position == 0 ? -1 : matcher.applyAsInt(sorted.row(position - 1), sorted.row(position));
                    if (equal < partitionKeys) {
                        partitions.mark(position);
                    }
                    if (equal < keys) {
                        peers.mark(position);
                    }
                }
            };
        });
    }

    int size() {
        return sorted.size();
    }

    StoredColumn column(int column) {
        return sorted.page().column(column);
    }

    /// The positions at which a column is not NULL and a filter is true. Either may be absent.
    Marks where(int column, int filter) {
        boolean nullable =
                column != WindowSpec.NO_COLUMN && column(column).shape().nullable();
        return chosen.computeIfAbsent(new Choice(nullable ? column : WindowSpec.NO_COLUMN, filter), _ -> {
            Marks marks = new Marks(size(), context.account());
            prepare(() -> marks.markWhere(position -> {
                int row = sorted.row(position);
                return !(nullable && column(column).isNull(row)) && passes(filter, row);
            }));
            prepare(marks::index);
            return marks;
        });
    }

    boolean passes(int filter, int row) {
        return filter == WindowSpec.NO_COLUMN
                || (!column(filter).isNull(row) && column(filter).word(row) != 0);
    }

    /// Adds a step after those so far.
    void prepare(Supplier<Step> step) {
        steps.add(step);
    }

    List<Supplier<Step>> steps() {
        return steps;
    }
}
