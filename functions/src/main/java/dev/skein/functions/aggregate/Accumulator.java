package dev.skein.functions.aggregate;

import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// The values of one [State] for the groups of one table, in arrays indexed by group. Confined to one task.
public abstract class Accumulator {
    private int capacity;
    private int groupCount;

    /// Adds empty groups until there are `count`.
    public final void grow(int count) {
        if (count > capacity) {
            capacity = Math.max(count, 2 * capacity);
            resize(capacity);
        }
        groupCount = count;
    }

    /// Forgets all groups, and keeps the arrays.
    public final void clear() {
        empty(groupCount);
        groupCount = 0;
    }

    /// Feeds row `i` of `values` to group `groups[i]`. None of the rows is NULL, unless the state counts NULLs.
    public abstract void add(int[] groups, int count, Vector values);

    /// The states of the given groups. That of a group that was fed nothing is a valid but arbitrary value, or 0 for
    /// a count.
    public abstract Vector states(int[] groups, int count, VectorBuffer into);

    public abstract long heapBytes();

    /// Lengthens the arrays; new groups are empty.
    abstract void resize(int capacity);

    /// Empties the first `count` groups.
    abstract void empty(int count);

    final int groupCount() {
        return groupCount;
    }
}
