package dev.skein.planner.algebra;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/// Calcite's builders, set up so that they neither simplify nor evaluate expressions, and never compile Java.
public final class Algebra {
    /// Holds no state, so all queries share it.
    public static final RexBuilder REX = new RexBuilder(RelTypes.FACTORY);

    public static final RelBuilderFactory BUILDERS = RelBuilder.proto(Contexts.of(RelBuilder.Config.DEFAULT
            .withSimplify(false)
            .withSimplifyValues(false)
            .withSimplifyLimit(false)
            .withAggregateUnique(true)));

    private static final RexExecutor NO_FOLDING = (_, expressions, results) -> results.addAll(expressions);
    private static final HepProgram NO_RULES = HepProgram.builder().build();
    private static final MetadataHandlerProvider METADATA = new ReflectiveHandlers();

    private Algebra() {}

    /// The context of one query's plan. Not thread-safe.
    public static RelOptCluster newCluster() {
        HepPlanner planner = new HepPlanner(NO_RULES);
        planner.setExecutor(NO_FOLDING);
        RelOptCluster cluster = RelOptCluster.create(planner, REX);
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(METADATA));
        return cluster;
    }

    public static RelBuilder newBuilder(RelOptCluster cluster) {
        return BUILDERS.create(cluster, null);
    }

    /// Makes each handler once: a rule's every change to a plan asks for all of them again.
    private static final class ReflectiveHandlers implements MetadataHandlerProvider {
        private final MetadataHandlerProvider proxies =
                new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);
        private final Map<Class<?>, Object> handlers = new ConcurrentHashMap<>();

        @Override
        public <H extends MetadataHandler<?>> H handler(Class<H> kind) {
            return kind.cast(handlers.computeIfAbsent(kind, _ -> proxies.handler(kind)));
        }
    }
}
