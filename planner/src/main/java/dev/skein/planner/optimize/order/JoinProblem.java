package dev.skein.planner.optimize.order;

import dev.skein.core.plan.JoinKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Relations to be joined, what connects them, and how many rows any set of them gives.
public final class JoinProblem {
    public static final int MAX_RELATIONS = 60;

    /// A relation whose `kind` is INNER may be joined in any order. Any other is *attached*: it is the right side of
    /// one semi, anti, outer or mark join, which may be placed above any set that holds all of `requires`.
    ///
    /// @param work the nanoseconds spent on making the rows, as far as a join filter can save them
    /// @param width the columns that a hash table of these rows would store
    /// @param factor what an attached relation multiplies the rows of the left side by
    public record Relation(double rows, double work, double width, JoinKind kind, long requires, double factor) {
        public boolean isAttached() {
            return kind != JoinKind.INNER;
        }
    }

    /// A column that is a join key.
    ///
    /// @param domain the distinct values that the column draws from, before filters on other columns
    /// @param distinct the distinct values that are left
    /// @param tableRows the size of the table that the column comes from
    /// @param reachable whether a join filter on the column gets to a scan
    public record KeyColumn(int relation, double domain, double distinct, double tableRows, boolean reachable) {}

    /// Any condition but an equality of two columns. If it can serve as a hash key, `oneSide` is the relations that
    /// one of its operands reads, and otherwise 0.
    public record Condition(long relations, long oneSide, double selectivity) {}

    /// Columns that the joins make equal.
    record KeyClass(List<KeyColumn> keys, long relations, long reachable) {}

    private final List<Relation> relations;
    private final List<KeyClass> classes = new ArrayList<>();
    private final List<Condition> conditions;
    private final long[] neighbours;
    private final double[][] compositeCorrection;
    private final Map<Long, Double> rowsBySet = new HashMap<>();
    private long attached;

    public JoinProblem(List<Relation> relations, List<List<KeyColumn>> equalKeys, List<Condition> conditions) {
        this.relations = relations;
        this.conditions = conditions;
        int size = relations.size();
        neighbours = new long[size];
        compositeCorrection = new double[size][size];
        for (int index = 0; index < size; index++) {
            attached |= relations.get(index).isAttached() ? 1L << index : 0;
        }
        for (List<KeyColumn> keys : equalKeys) {
            long members = 0;
            long reachable = 0;
            for (KeyColumn key : keys) {
                members |= 1L << key.relation;
                reachable |= key.reachable ? 1L << key.relation : 0;
            }
            classes.add(new KeyClass(keys, members, reachable));
            connect(members & ~attached);
        }
        conditions.forEach(condition -> connect(condition.relations));
        for (int later = 0; later < size; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                compositeCorrection[later][earlier] = compositeCorrection(later, earlier);
            }
        }
    }

    public long all() {
        return (1L << relations.size()) - 1;
    }

    /// The rows that the joins of `set` give, which is the same in whatever order they are made.
    public double rows(long set) {
        if (Long.bitCount(set) == 1) {
            return relation(set).rows;
        }
        return rowsBySet.computeIfAbsent(set, this::estimateRows);
    }

    int size() {
        return relations.size();
    }

    List<KeyClass> classes() {
        return classes;
    }

    /// The first relation of `set`.
    Relation relation(long set) {
        return relations.get(Long.numberOfTrailingZeros(set));
    }

    /// Whether `set` is an attached relation on its own.
    boolean isAttached(long set) {
        return (set & ~attached) == 0;
    }

    /// Whether the two sets may be joined, if need be as a cross product.
    boolean mayJoin(long left, long right) {
        return !isAttached(left) && (!isAttached(right) || (relation(right).requires & ~left) == 0);
    }

    /// Whether joining the two sets is no cross product, or one that cannot be avoided.
    boolean isConnected(long left, long right) {
        if (isAttached(right)) {
            return true;
        }
        long ofLeft = neighbours(left);
        return (ofLeft & right) != 0 || ofLeft == 0 || neighbours(right) == 0;
    }

    boolean hasKey(long left, long right) {
        for (KeyClass equal : classes) {
            if (crosses(equal, left, right)) {
                return true;
            }
        }
        for (Condition condition : conditions) {
            long otherSide = condition.relations & ~condition.oneSide;
            if (condition.oneSide != 0
                    && (((condition.oneSide & ~left) | (otherSide & ~right)) == 0
                            || ((condition.oneSide & ~right) | (otherSide & ~left)) == 0)) {
                return true;
            }
        }
        return false;
    }

    /// Whether the class gives a key to a join of the two sets.
    boolean crosses(KeyClass equal, long left, long right) {
        return (equal.relations & keyHolders(left)) != 0 && (equal.relations & keyHolders(right)) != 0;
    }

    /// Once an attached relation has been joined, its keys are of no further use.
    long keyHolders(long set) {
        return isAttached(set) ? set : set & ~attached;
    }

    private long neighbours(long set) {
        long found = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            found |= neighbours[Long.numberOfTrailingZeros(rest)];
        }
        return found & ~set;
    }

    private void connect(long set) {
        for (long rest = set; rest != 0; rest &= rest - 1) {
            neighbours[Long.numberOfTrailingZeros(rest)] |= set;
        }
    }

    private double estimateRows(long set) {
        // Logarithms, because the product of sixty tables' sizes overflows a double.
        double rows = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            Relation relation = relation(rest);
            rows += Math.log(relation.isAttached() ? relation.factor : relation.rows);
            double[] corrections = compositeCorrection[Long.numberOfTrailingZeros(rest)];
            double correction = 1;
            for (long earlier = set & ~rest; earlier != 0; earlier &= earlier - 1) {
                correction = Math.max(correction, corrections[Long.numberOfTrailingZeros(earlier)]);
            }
            rows += Math.log(correction);
        }
        for (KeyClass equal : classes) {
            rows -= logOfMismatches(equal, set & ~attached);
        }
        for (Condition condition : conditions) {
            rows += (condition.relations & ~set) == 0 ? Math.log(condition.selectivity) : 0;
        }
        return Math.clamp(Math.exp(rows), 1, 1e30);
    }

    /// The smallest domain is taken to lie within the others, so each of the others divides the rows.
    private static double logOfMismatches(KeyClass equal, long set) {
        if (Long.bitCount(equal.relations & set) < 2) {
            return 0;
        }
        double sum = 0;
        double smallest = Double.MAX_VALUE;
        for (KeyColumn key : equal.keys) {
            if ((set >> key.relation & 1) != 0) {
                sum += Math.log(key.domain);
                smallest = Math.min(smallest, key.domain);
            }
        }
        return sum - Math.log(smallest);
    }

    /// The parts of a composite key are not independent: together they have no more values than the smaller of the
    /// two tables has rows, if the other refers to it. Returns the factor by which independence underestimates.
    private double compositeCorrection(int one, int other) {
        long pair = (1L << one) | (1L << other);
        double independent = 1;
        double largest = 1;
        double tableRows = Double.MAX_VALUE;
        for (KeyClass equal : classes) {
            if ((equal.relations & ~attached & pair) == pair) {
                double domain = 1;
                for (KeyColumn key : equal.keys) {
                    if (key.relation == one || key.relation == other) {
                        domain = Math.max(domain, key.domain);
                        tableRows = Math.min(tableRows, key.tableRows);
                    }
                }
                independent *= domain;
                largest = Math.max(largest, domain);
            }
        }
        return Math.max(1, independent / Math.max(largest, tableRows));
    }
}
