package dev.skein.planner.distribute;

import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.HashJoin;
import dev.skein.core.plan.PlanNode.JoinKey;
import dev.skein.core.plan.TaskGraph.FilterEdge;
import dev.skein.core.plan.TaskGraph.Stage;
import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/// Chooses for each join between sending its whole build side to every worker, and dividing both sides by key.
///
/// A worker's part of a divided build side cannot filter scans. Where filtering pays, the build side's keys alone are
/// also broadcast, to a FILTER_ONLY join below the probe side's exchange that takes over the join's filter edges.
final class DistributeJoins {
    // Nanoseconds for a row, and for each of its columns.
    private static final double SEND_ROW = 3;
    private static final double SEND_COLUMN = 3;
    private static final double BUILD_ROW = 12;
    private static final double BUILD_COLUMN = 4;
    private static final double FILTER_ROW = 8;
    private static final int TEXT_COLUMNS = 5;

    /// Every worker must hold a broadcast side.
    private static final double MAX_BROADCAST_VALUES = 100_000_000;

    private static final double ONE_WORKER_BUILD_ROWS = 100_000;

    private final Exchanges exchanges;
    private final List<FilterEdge> localEdges;
    private final ToDoubleFunction<PlanNode> estimatedRows;
    private final Cluster cluster;
    private final List<FilterEdge> edges = new ArrayList<>();

    DistributeJoins(
            Exchanges exchanges,
            List<FilterEdge> localEdges,
            ToDoubleFunction<PlanNode> estimatedRows,
            Cluster cluster) {
        this.exchanges = exchanges;
        this.localEdges = localEdges;
        this.estimatedRows = estimatedRows;
        this.cluster = cluster;
    }

    /// The filter edges that still hold.
    List<FilterEdge> edges() {
        return List.copyOf(edges);
    }

    Placed place(HashJoin join, Placed probe, Placed build) {
        // A worker cannot tell alone whether a broadcast row has matched, nor whether a divided side holds a NULL.
        boolean mayBroadcast = !join.kind().emitsBuildRowsByMatch();
        boolean mayDivide = !join.keys().isEmpty() && join.kind() != JoinKind.MARK_IN;
        boolean small = build.single() || rows(join.build()) <= ONE_WORKER_BUILD_ROWS || !mayDivide;
        if ((probe.single() && small) || (!mayBroadcast && !mayDivide)) {
            PlanNode gathered = exchanges.gather(build).node();
            return Placed.onOneWorker(rebuilt(join, exchanges.gather(probe).node(), gathered));
        }
        if (!mayDivide || (mayBroadcast && !probe.single() && broadcastIsCheaper(join, probe, build))) {
            keepEdges(join, join.id());
            return probe.under(rebuilt(join, probe.node(), exchanges.broadcast(build)));
        }
        return divided(join, probe, build);
    }

    private boolean broadcastIsCheaper(HashJoin join, Placed probe, Placed build) {
        double buildRows = rows(join.build());
        double width = width(join.build().types());
        double send = buildRows * (SEND_ROW + SEND_COLUMN * width);
        double insert = buildRows * (BUILD_ROW + BUILD_COLUMN * width);
        double probeRows = rows(join.probe());
        double divided = (build.hashKeysAmong(buildColumns(join)).isEmpty() ? send : 0) + insert;
        if (filterPays(join)) {
            probeRows = Math.min(probeRows, rows(join));
            divided += cluster.workers() * buildRows * FILTER_ROW;
        }
        if (probe.hashKeysAmong(probeColumns(join)).isEmpty()) {
            divided += probeRows * (SEND_ROW + SEND_COLUMN * width(join.probe().types()));
        }
        return buildRows * width <= MAX_BROADCAST_VALUES && send + insert <= divided / cluster.workers();
    }

    private boolean filterPays(HashJoin join) {
        return localEdges.stream().anyMatch(edge -> edge.join() == join.id())
                && 2 * rows(join.build()) * cluster.workers() < rows(join.probe())
                && rows(join.build()) <= MAX_BROADCAST_VALUES
                && (join.kind() != JoinKind.INNER || 2 * rows(join) < rows(join.probe()));
    }

    private Placed divided(HashJoin join, Placed probe, Placed build) {
        List<Integer> probeHas = probe.hashKeysAmong(probeColumns(join));
        List<Integer> buildHas = build.hashKeysAmong(buildColumns(join));
        List<Integer> chosen = !probeHas.isEmpty()
                ? probeHas
                : buildHas.isEmpty()
                        ? IntStream.range(0, join.keys().size()).boxed().toList()
                        : buildHas;
        Placed buildShare = chosen.equals(buildHas) ? build : exchanges.byHash(build, pick(buildColumns(join), chosen));
        Placed reduced = probe;
        if (!probe.single() && filterPays(join)) {
            Stage kept = buildShare.node() instanceof PlanNode.Receive receive
                    ? exchanges.stages().get(receive.stage())
                    : exchanges.stage(buildShare, Distribution.SHARED, List.of());
            buildShare = buildShare.under(exchanges.receive(kept));
            reduced = reduce(join, probe, exchanges.receive(kept));
        }
        Placed probeShare =
                chosen.equals(probeHas) ? reduced : exchanges.byHash(reduced, pick(probeColumns(join), chosen));
        return withHashKeys(rebuilt(join, probeShare.node(), buildShare.node()), probeShare, buildShare);
    }

    private Placed reduce(HashJoin join, Placed probe, PlanNode build) {
        List<Type> types = build.types();
        List<Expr> columns = new ArrayList<>();
        List<JoinKey> keys = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            keys.add(new JoinKey(key.probeColumn(), columns.size(), key.nullsMatch()));
            columns.add(new Expr.Column(key.buildColumn(), types.get(key.buildColumn())));
        }
        PlanNode allKeys =
                exchanges.broadcast(Placed.anywhere(new PlanNode.Project(exchanges.newId(), build, columns)));
        HashJoin filter = new HashJoin(exchanges.newId(), JoinKind.FILTER_ONLY, probe.node(), allKeys, keys, List.of());
        keepEdges(join, filter.id());
        return probe.under(filter);
    }

    /// A side's keys still say where a row is unless the join pads that side with NULLs.
    private static Placed withHashKeys(HashJoin join, Placed probe, Placed build) {
        JoinKind kind = join.kind();
        boolean byProbe = kind.emitsProbeColumns() && !kind.emitsBuildRowsByMatch();
        boolean byBuild = kind == JoinKind.INNER || (kind.emitsBuildRowsByMatch() && kind != JoinKind.FULL_OUTER);
        int offset = kind.emitsProbeColumns() ? join.probe().types().size() : 0;
        List<Set<Integer>> keys = new ArrayList<>();
        for (int key = 0; (byProbe || byBuild) && key < probe.hashKeys().size(); key++) {
            Set<Integer> columns = new HashSet<>(byProbe ? probe.hashKeys().get(key) : Set.of());
            if (byBuild) {
                build.hashKeys().get(key).forEach(column -> columns.add(offset + column));
            }
            keys.add(columns);
        }
        return new Placed(join, false, keys);
    }

    private void keepEdges(HashJoin join, int owner) {
        localEdges.stream()
                .filter(edge -> edge.join() == join.id())
                .forEach(edge -> edges.add(new FilterEdge(owner, edge.key(), edge.scan(), edge.column())));
    }

    private static HashJoin rebuilt(HashJoin join, PlanNode probe, PlanNode build) {
        return new HashJoin(join.id(), join.kind(), probe, build, join.keys(), join.residual());
    }

    private double rows(PlanNode node) {
        return estimatedRows.applyAsDouble(node);
    }

    private static double width(List<Type> types) {
        return types.stream()
                .mapToInt(type -> type.equals(Type.VARCHAR) ? TEXT_COLUMNS : 1)
                .sum();
    }

    private static List<Integer> probeColumns(HashJoin join) {
        return join.keys().stream().map(JoinKey::probeColumn).toList();
    }

    private static List<Integer> buildColumns(HashJoin join) {
        return join.keys().stream().map(JoinKey::buildColumn).toList();
    }

    private static List<Integer> pick(List<Integer> columns, List<Integer> positions) {
        return positions.stream().map(columns::get).toList();
    }
}
