package dev.skein.functions.aggregate;

/// Adds a batch into few groups. Neighbouring rows use separate totals, because an addition to memory must wait for the
/// one before it to the same place.
final class Stripes {
    static final int MAX_GROUPS = 64;
    private static final int STRIPES = 4;
    private static final int MASK = STRIPES * MAX_GROUPS - 1;

    private Stripes() {}

    /// No total may overflow.
    static void add(long[] sums, int groupCount, int[] groups, int count, long[] values) {
        long[] totals = new long[MASK + 1];
        int row = 0;
        for (; row < count - 3; row += STRIPES) {
            totals[groups[row] & MASK] += values[row];
            totals[(groups[row + 1] + MAX_GROUPS) & MASK] += values[row + 1];
            totals[(groups[row + 2] + 2 * MAX_GROUPS) & MASK] += values[row + 2];
            totals[(groups[row + 3] + 3 * MAX_GROUPS) & MASK] += values[row + 3];
        }
        for (; row < count; row++) {
            totals[groups[row]] += values[row];
        }
        for (int group = 0; group < groupCount; group++) {
            for (int stripe = 0; stripe < STRIPES; stripe++) {
                sums[group] += totals[group + stripe * MAX_GROUPS];
            }
        }
    }
}
