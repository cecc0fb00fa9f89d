package dev.skein.operators.join;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.JoinKey;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.ColumnShape;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.operators.Operator;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.operators.Step;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.stream.SlicedSource;
import dev.skein.operators.stream.SpoolSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One join of one query: the sink of its build side, the operators of its probe side and, for the kinds that emit
/// build rows by whether they matched, the source of those rows. Each is used only when the one before is finished.
public final class HashJoin {
    private static final int UNIT_PAGES = 32;

    private final PlanNode.HashJoin node;
    private final List<Type> probeTypes;
    private final Set<Integer> filteredKeys;
    private final OperatorContext context;
    private final Spool spool;
    private final Map<Integer, KeyFilter> filters = new HashMap<>();
    private @Nullable JoinTable table;
    private @Nullable RangeIndex ranges;

    /// @param filteredKeys the keys for which [#filter] will be called
    public HashJoin(PlanNode.HashJoin node, Set<Integer> filteredKeys, OperatorContext context) {
        this.node = node;
        this.probeTypes = node.probe().types();
        this.filteredKeys = filteredKeys;
        this.context = context;
        this.spool = context.newSpool(node.build().types());
    }

    public Sink buildSink() {
        return new SpoolSink(spool) {
            @Override
            public List<Supplier<Step>> finishingSteps() {
                if (spool.rowCount() == 0) {
                    filteredKeys.forEach(key -> filters.put(key, KeyFilter.EMPTY));
                    return List.of();
                }
                if (node.kind() == JoinKind.FILTER_ONLY) {
                    return List.of(HashJoin.this::fillKeyBitmaps);
                }
                // The table's own bitmap serves a single key.
                Step keyBitmaps = node.keys().size() > 1 ? fillKeyBitmaps() : Step.NONE;
                TableBuilder builder = new TableBuilder(spool, node.keys(), context.account());
                return List.of(() -> keyBitmaps, builder::count, builder::move, builder::sort, () -> {
                    table = builder.finish(hasTail());
                    if (node.keys().size() == 1) {
                        filters.computeIfAbsent(0, _ -> builder.filter());
                    }
                    return indexRanges(table);
                });
            }
        };
    }

    /// Takes a page of the build side as it is, unless its dictionaries must be merged with those of other pages.
    /// The page must stay in memory until it is closed.
    public boolean adopt(Page page) {
        if (!page.hasCodes()) {
            spool.add(0, page.retain());
        }
        return !page.hasCodes();
    }

    private Step fillKeyBitmaps() {
        List<Page> pages = spool.pages();
        List<KeyBitmap> bitmaps = new ArrayList<>();
        for (int key : filteredKeys) {
            int column = node.keys().get(key).buildColumn();
            ColumnShape shape = ColumnShape.of(pages, column);
            if (!node.keys().get(key).nullsMatch() || !shape.nullable()) {
                Type type = spool.types().get(column);
                bitmaps.add(new KeyBitmap(type, shape, column, spool.rowCount(), context.account()));
                filters.put(key, bitmaps.getLast().filter());
            }
        }
        return new Step(bitmaps.isEmpty() ? 0 : Math.ceilDiv(pages.size(), UNIT_PAGES), () -> {
            List<Consumer<Batch>> adders =
                    bitmaps.stream().map(KeyBitmap::newAdder).toList();
            PageBatch batch = new PageBatch();
            return unit -> {
                for (Page page : pages.subList(unit * UNIT_PAGES, Math.min(pages.size(), (unit + 1) * UNIT_PAGES))) {
                    batch.all(page);
                    adders.forEach(adder -> adder.accept(batch));
                }
            };
        });
    }

    private Step indexRanges(JoinTable built) {
        List<RangeBound> bounds = RangeBound.among(node.residual(), probeTypes.size());
        if (bounds.isEmpty() || built.unique()) {
            return Step.NONE;
        }
        ranges = new RangeIndex(built, bounds, context);
        return ranges.build(node.keys().stream().mapToInt(JoinKey::buildColumn).toArray());
    }

    /// Null if the key cannot be filtered, or the build side is not finished.
    public @Nullable KeyFilter filter(int key) {
        return filters.get(key);
    }

    public Supplier<Operator> probes() {
        JoinKind kind = node.kind();
        Supplier<Matcher> plain = matchers(probeColumns(), probeTypes.size(), node.residual());
        RangeIndex index = ranges;
        Supplier<Matcher> matchers = index == null ? plain : () -> plain.get().narrowedBy(index);
        boolean oneMatchAtMost = table == null || table.unique();
        return switch (kind) {
            case INNER, BUILD_OUTER, FULL_OUTER -> () -> new PairProbe(kind, matchers.get(), spool.types());
            case PROBE_OUTER ->
                oneMatchAtMost
                        ? () -> new SingleProbe(matchers.get(), spool.types())
                        : () -> new PairProbe(kind, matchers.get(), spool.types());
            case SINGLE -> () -> new SingleProbe(matchers.get(), spool.types());
            case PROBE_SEMI, PROBE_ANTI -> () -> new SemiProbe(matchers.get(), kind == JoinKind.PROBE_SEMI);
            case BUILD_SEMI, BUILD_ANTI -> () -> new MarkingProbe(matchers.get(), marksFirstMatchOnly());
            case FILTER_ONLY -> () -> rows -> rows;
            case MARK, MARK_IN -> markProbes(matchers);
        };
    }

    private Supplier<Operator> markProbes(Supplier<Matcher> matchers) {
        if (node.kind() == JoinKind.MARK_IN && table != null) {
            JoinKey key = node.keys().getFirst();
            boolean buildHasNull =
                    table.rows().column(key.buildColumn()).shape().nullable();
            return () -> MarkProbe.forIn(matchers.get(), key.probeColumn(), buildHasNull);
        }
        if (node.residual().isEmpty()) {
            return () -> MarkProbe.forExists(matchers.get(), null);
        }
        List<Expr> unknown = List.of(new Expr.IsNull(new Expr.And(node.residual())));
        Supplier<Matcher> unknownMatchers = matchers(probeColumns(), probeTypes.size(), unknown);
        return () -> MarkProbe.forExists(matchers.get(), unknownMatchers.get());
    }

    public boolean hasTail() {
        return node.kind().emitsBuildRowsByMatch();
    }

    /// The build rows that the join emits after all probing.
    public Source tail() {
        JoinTable built = table;
        if (built == null) {
            return SlicedSource.EMPTY;
        }
        int[] buildColumns = node.keys().stream().mapToInt(JoinKey::buildColumn).toArray();
        Supplier<Matcher> self = matchers(buildColumns, spool.types().size(), List.of());
        List<Type> padding = node.kind().emitsProbeColumns() ? probeTypes : List.of();
        return SlicedSource.ofOwnRows(
                built.rows().rowCount(),
                context.batchRows(),
                () -> new MarkedRows(
                        built, node.kind() == JoinKind.BUILD_SEMI, padding, marksFirstMatchOnly() ? self.get() : null));
    }

    /// Without a residual, equal build rows match together. Marking only the first keeps repeated keys linear.
    private boolean marksFirstMatchOnly() {
        return !node.kind().emitsProbeColumns() && node.residual().isEmpty() && table != null && !table.unique();
    }

    private int[] probeColumns() {
        return node.keys().stream().mapToInt(JoinKey::probeColumn).toArray();
    }

    /// Matchers for batches of `width` columns that have their keys in `columns`.
    private Supplier<Matcher> matchers(int[] columns, int width, List<Expr> residual) {
        List<Expr> conditions = new ArrayList<>();
        for (int index = 0;
                index < columns.length && table != null && !table.bitmap().exact();
                index++) {
            JoinKey key = node.keys().get(index);
            Type type = spool.types().get(key.buildColumn());
            conditions.add(new Expr.Compare(
                    key.nullsMatch() ? Comparison.NOT_DISTINCT : Comparison.EQUAL,
                    new Expr.Column(columns[index], type),
                    new Expr.Column(width + key.buildColumn(), type)));
        }
        conditions.addAll(residual);
        Predicate check = conditions.isEmpty() ? null : Predicate.compile(conditions, context.options());
        return () -> new Matcher(table, columns, width, check == null ? null : check.newSelector(), context);
    }
}
