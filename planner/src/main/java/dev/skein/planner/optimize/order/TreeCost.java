package dev.skein.planner.optimize.order;

import dev.skein.planner.optimize.order.JoinTree.KeyFilter;
import org.jspecify.annotations.Nullable;

/// The time that a join tree takes, with its join filters.
///
/// A build side filters every scan on its probe side that has the key, and a build side that has been filtered from
/// above sends a sharper filter in turn. So the cost of a subtree depends on what lies above it, and a tree is costed
/// from the top, carrying the filters down.
final class TreeCost {
    /// A scan drops a filter that passes more than this.
    private static final double USEFUL_SHARE = 0.8;
    /// A small charge on the rows that would flow without filters. Among plans that are otherwise equal, it picks the
    /// one that suffers least if a filter is weaker than estimated.
    private static final double CAUTION = 0.02;

    /// A list of the filters in force, each of which passes `share` of the rows of the relations in `reach`.
    private record Filters(
            long reach, double share, @Nullable Filters above) {}

    private TreeCost() {}

    static double of(JoinTree tree) {
        return cost(tree, null);
    }

    private static double cost(JoinTree tree, @Nullable Filters filters) {
        return switch (tree) {
            case JoinTree.Leaf leaf -> leafCost(leaf, filters);
            case JoinTree.Join join -> joinCost(join, filters);
        };
    }

    private static double leafCost(JoinTree.Leaf leaf, @Nullable Filters filters) {
        double sharpest = 1;
        int count = 0;
        for (Filters filter = filters; filter != null; filter = filter.above) {
            if ((filter.reach & leaf.relations()) != 0) {
                sharpest = Math.min(sharpest, filter.share);
                count++;
            }
        }
        double tests = count == 0 ? 0 : 1 + (count - 1) * sharpest;
        return leaf.rows() * tests * Costs.TEST + leaf.work() * share(filters, leaf.relations(), 0);
    }

    private static double joinCost(JoinTree.Join join, @Nullable Filters filters) {
        JoinTree probe = join.probe();
        JoinTree build = join.build();
        // A filter that reaches both sides must not be counted again as part of what the build side sends.
        double sendingRows = build.rows() * share(filters, build.relations(), probe.relations());
        Filters onProbe = filters;
        for (KeyFilter key : join.keys().filters()) {
            double share = Math.min(key.distinct(), sendingRows) / key.domain();
            if (share < USEFUL_SHARE) {
                onProbe = new Filters(key.reach(), share, onProbe);
            }
        }
        double buildRows = build.rows() * share(filters, build.relations(), 0);
        double probeRows = probe.rows() * share(onProbe, probe.relations(), 0);
        double outputRows = join.rows() * share(filters, join.relations(), 0);
        double matching = join.keys().hashed() ? Costs.probe(probeRows, buildRows) : probeRows * buildRows * Costs.TEST;
        return cost(build, filters)
                + cost(probe, onProbe)
                + Costs.build(buildRows, build.width())
                + matching
                + outputRows * Costs.FETCH
                + join.rows() * CAUTION;
    }

    /// The share of rows that passes the filters which reach into `relations` but not into `except`.
    private static double share(@Nullable Filters filters, long relations, long except) {
        double share = 1;
        for (Filters filter = filters; filter != null; filter = filter.above) {
            if ((filter.reach & relations) != 0 && (filter.reach & except) == 0) {
                share *= filter.share;
            }
        }
        return share;
    }
}
