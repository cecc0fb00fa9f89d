package dev.skein.core.vector;

import org.jspecify.annotations.Nullable;

/// Lists of row numbers.
public final class Rows {
    private Rows() {}

    /// Writes `start`, `start + 1` and so on.
    public static void sequence(int start, int count, int[] rows) {
        for (int i = 0; i < count; i++) {
            rows[i] = start + i;
        }
    }

    /// Keeps the `chosen` positions of `values`, which ascend, at the front.
    public static void keep(int[] values, int[] chosen, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = values[chosen[i]];
        }
    }

    /// Writes the rows whose flag equals `wanted`, and returns how many there are.
    public static int where(boolean[] flags, boolean wanted, int count, int[] rows) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            rows[found] = i;
            found += flags[i] == wanted ? 1 : 0;
        }
        return found;
    }

    public static boolean any(boolean @Nullable [] flags, int count) {
        for (int i = 0; flags != null && i < count; i++) {
            if (flags[i]) {
                return true;
            }
        }
        return false;
    }
}
