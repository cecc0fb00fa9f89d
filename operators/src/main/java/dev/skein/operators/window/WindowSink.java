package dev.skein.operators.window;

import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import dev.skein.exchange.spool.Page;
import dev.skein.functions.aggregate.Aggregate;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.aggregate.Grouping.Feed;
import dev.skein.functions.aggregate.State;
import dev.skein.functions.aggregate.WindowFunction;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import dev.skein.operators.Step;
import dev.skein.operators.sort.SortedRows;
import dev.skein.operators.sort.TopOfPartitions;
import dev.skein.operators.stream.SlicedSource;
import dev.skein.operators.stream.SpoolSink;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Collects a window's rows, sorts them, and builds the indexes that its functions need.
public final class WindowSink extends SpoolSink {
    private final WindowSpec spec;
    private final List<Type> inputTypes;
    private final OperatorContext context;
    private Source source = SlicedSource.EMPTY;

    public WindowSink(PlanNode.Window node, OperatorContext context) {
        super(context.newSpool(node.input().types()));
        this.spec = node.spec();
        this.inputTypes = node.input().types();
        this.context = context;
    }

    @Override
    public Writer newWriter() {
        return spec.topRows() == PlanNode.NO_LIMIT ? super.newWriter() : new TopOfPartitions(spec, spool(), context);
    }

    @Override
    public List<Supplier<Step>> finishingSteps() {
        List<Page> pages = spool().takeAll();
        if (pages.isEmpty()) {
            return List.of();
        }
        WindowRows rows = new WindowRows(spec, new SortedRows(pages, spec.sortKeys(), context), context);
        source = new WindowSource(
                rows, spec.calls().stream().map(call -> prepare(call, rows)).toList());
        return rows.steps();
    }

    /// The rows with their results, once the sink has finished.
    public Source source() {
        return source;
    }

    private Supplier<WindowColumn> prepare(WindowSpec.Call call, WindowRows rows) {
        List<Integer> arguments = call.function().arguments();
        return switch (WindowFunction.named(call.function().function())) {
            case null -> aggregate(call, rows);
            case WindowFunction function when arguments.size() < 2 -> () -> new Ranking(function, arguments, rows);
            case WindowFunction function -> {
                Marks candidates = rows.where(
                        call.ignoreNulls() ? arguments.getFirst() : WindowSpec.NO_COLUMN, WindowSpec.NO_COLUMN);
                yield () -> new OtherRow(function, call, rows, candidates);
            }
        };
    }

    private Supplier<WindowColumn> aggregate(WindowSpec.Call call, WindowRows rows) {
        AggregateCall function = call.function();
        Aggregate aggregate = Aggregates.define(
                function.function(),
                function.arguments().stream().map(inputTypes::get).toList());
        List<Feed> feeds = IntStream.range(0, aggregate.states().size())
                .mapToObj(state -> aggregate.feed(state, function.arguments(), function.filter()))
                .toList();
        boolean distinct = function.distinct()
                && !function.arguments().isEmpty()
                && !aggregate.states().stream().allMatch(State::ignoresRepeats);
        return distinct || aggregate.states().stream().anyMatch(State::keepsValues)
                ? () -> new ScannedAggregate(rows, call, feeds, aggregate.finisher())
                : new FramedAggregate(rows, call.frame(), feeds, aggregate.finisher())::newColumn;
    }
}
