package dev.skein.functions.aggregate;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The window functions that are not aggregates. In a plan, a value function has two arguments: the value, and a
/// BIGINT that counts rows.
public enum WindowFunction {
    ROW_NUMBER(0, 0),
    RANK(0, 0),
    DENSE_RANK(0, 0),
    PERCENT_RANK(0, 0),
    CUME_DIST(0, 0),
    NTILE(1, 1),
    LAG(1, 3),
    LEAD(1, 3),
    FIRST_VALUE(1, 1),
    LAST_VALUE(1, 1),
    NTH_VALUE(2, 2);

    private final int fewestArguments;
    private final int mostArguments;

    WindowFunction(int fewestArguments, int mostArguments) {
        this.fewestArguments = fewestArguments;
        this.mostArguments = mostArguments;
    }

    public static @Nullable WindowFunction named(String name) {
        for (WindowFunction function : values()) {
            if (function.sqlName().equals(name)) {
                return function;
            }
        }
        return name.equals("rank_dense") ? DENSE_RANK : null;
    }

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean takes(int arguments) {
        return arguments >= fewestArguments && arguments <= mostArguments;
    }
}
