package dev.skein.planner.optimize.order;

import dev.skein.core.plan.JoinKind;
import dev.skein.planner.optimize.order.JoinProblem.KeyClass;
import dev.skein.planner.optimize.order.JoinProblem.KeyColumn;
import dev.skein.planner.optimize.order.JoinProblem.Relation;
import dev.skein.planner.optimize.order.JoinTree.KeyFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Finds a cheap bushy tree. While there are too many parts to search, it greedily makes the join with the smallest
/// result; dynamic programming over the subsets of the remaining parts then does the rest.
public final class JoinSearch {
    private static final int MAX_SEARCHED_PARTS = 9;

    private record Candidate(JoinTree tree, double cost) {}

    private final JoinProblem problem;

    private JoinSearch(JoinProblem problem) {
        this.problem = problem;
    }

    public static JoinTree cheapest(JoinProblem problem) {
        return new JoinSearch(problem).search();
    }

    private JoinTree search() {
        List<JoinTree> parts = new ArrayList<>();
        for (int index = 0; index < problem.size(); index++) {
            Relation relation = problem.relation(1L << index);
            parts.add(new JoinTree.Leaf(1L << index, relation.rows(), relation.width(), relation.work()));
        }
        while (true) {
            Candidate best = parts.size() <= MAX_SEARCHED_PARTS ? searchSubsets(parts) : null;
            if (best != null) {
                return best.tree;
            }
            joinSmallest(parts);
        }
    }

    /// Null if every tree needs a cross product between connected relations.
    private @Nullable Candidate searchSubsets(List<JoinTree> parts) {
        @Nullable Candidate[] best = new Candidate[1 << parts.size()];
        for (int part = 0; part < parts.size(); part++) {
            best[1 << part] = new Candidate(parts.get(part), 0);
        }
        for (int set = 1; set < best.length; set++) {
            for (int subset = (set - 1) & set; subset != 0; subset = (subset - 1) & set) {
                Candidate left = best[subset];
                Candidate right = best[set ^ subset];
                if (left == null || right == null) {
                    continue;
                }
                long leftSet = left.tree.relations();
                long rightSet = right.tree.relations();
                boolean mirrorImage = subset > (set ^ subset) && !problem.isAttached(rightSet);
                if (!mirrorImage && problem.mayJoin(leftSet, rightSet) && problem.isConnected(leftSet, rightSet)) {
                    best[set] = cheaper(best[set], join(left.tree, right.tree));
                }
            }
        }
        return best[best.length - 1];
    }

    private void joinSmallest(List<JoinTree> parts) {
        JoinTree bestLeft = null;
        JoinTree bestRight = null;
        double bestScore = Double.POSITIVE_INFINITY;
        for (JoinTree left : parts) {
            for (JoinTree right : parts) {
                if ((left.relations() & right.relations()) == 0
                        && problem.mayJoin(left.relations(), right.relations())) {
                    double score = problem.isConnected(left.relations(), right.relations())
                            ? problem.rows(left.relations() | right.relations())
                            : left.rows() * right.rows() * 1e30;
                    if (score < bestScore) {
                        bestScore = score;
                        bestLeft = left;
                        bestRight = right;
                    }
                }
            }
        }
        JoinTree joined = join(Objects.requireNonNull(bestLeft), Objects.requireNonNull(bestRight)).tree;
        parts.removeIf(part -> (part.relations() & joined.relations()) != 0);
        parts.add(joined);
    }

    /// Joins the two trees, with the cheaper one as the build side.
    private Candidate join(JoinTree left, JoinTree right) {
        JoinKind kind = problem.isAttached(right.relations())
                ? problem.relation(right.relations()).kind()
                : JoinKind.INNER;
        boolean hashed = problem.hasKey(left.relations(), right.relations());
        Candidate straight = candidate(kind, left, right, hashed);
        JoinKind mirrored = kind.mirrored();
        return mirrored == null ? straight : cheaper(straight, candidate(mirrored, right, left, hashed));
    }

    private Candidate candidate(JoinKind kind, JoinTree probe, JoinTree build, boolean hashed) {
        List<KeyFilter> filters = new ArrayList<>();
        if (kind.ignoresUnmatchedProbeRows()) {
            for (KeyClass equal : problem.classes()) {
                long reach = equal.reachable() & probe.relations();
                if (reach != 0 && problem.crosses(equal, probe.relations(), build.relations())) {
                    filters.add(filter(equal, reach, probe.relations(), build.relations()));
                }
            }
        }
        long set = probe.relations() | build.relations();
        JoinTree tree =
                new JoinTree.Join(kind, probe, build, set, problem.rows(set), new JoinTree.Keys(hashed, filters));
        return new Candidate(tree, TreeCost.of(tree));
    }

    private KeyFilter filter(KeyClass equal, long reach, long probe, long build) {
        double distinct = Double.MAX_VALUE;
        double buildDomain = Double.MAX_VALUE;
        double probeDomain = Double.MAX_VALUE;
        for (KeyColumn key : equal.keys()) {
            if ((problem.keyHolders(build) >> key.relation() & 1) != 0) {
                distinct = Math.min(distinct, key.distinct());
                buildDomain = Math.min(buildDomain, key.domain());
            } else if ((problem.keyHolders(probe) >> key.relation() & 1) != 0) {
                probeDomain = Math.min(probeDomain, key.domain());
            }
        }
        return new KeyFilter(reach, distinct, Math.max(buildDomain, probeDomain));
    }

    private static Candidate cheaper(@Nullable Candidate known, Candidate other) {
        return known != null && known.cost <= other.cost ? known : other;
    }
}
