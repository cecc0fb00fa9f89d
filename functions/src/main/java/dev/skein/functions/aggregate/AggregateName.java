package dev.skein.functions.aggregate;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The aggregate functions of SQL: how many arguments each takes, and its other names.
public enum AggregateName {
    ANY_VALUE(1, 1),
    APPROX_COUNT_DISTINCT(1, 1),
    APPROX_QUANTILE(2, 2),
    APPROX_TOP_K(2, 2),
    ARG_MAX(2, 3, "argmax", "max_by"),
    ARG_MAX_NULL(2, 2),
    ARG_MAX_NULLS_LAST(2, 3),
    ARG_MIN(2, 3, "argmin", "min_by"),
    ARG_MIN_NULL(2, 2),
    ARG_MIN_NULLS_LAST(2, 3),
    AVG(1, 1, "mean"),
    BIT_AND(1, 1),
    BIT_OR(1, 1),
    BIT_XOR(1, 1),
    BOOL_AND(1, 1),
    BOOL_OR(1, 1),
    CORR(2, 2),
    COUNT(0, 1, "count_star"),
    COUNT_IF(1, 1, "countif"),
    COVAR_POP(2, 2),
    COVAR_SAMP(2, 2),
    ENTROPY(1, 1),
    FAVG(1, 1),
    FIRST(1, 1, "arbitrary"),
    FSUM(1, 1, "kahan_sum", "sumkahan"),
    HISTOGRAM(1, 2),
    KURTOSIS(1, 1),
    KURTOSIS_POP(1, 1),
    LAST(1, 1),
    LIST(1, 1, "array_agg"),
    MAD(1, 1),
    MAX(1, 2),
    MEDIAN(1, 1),
    MIN(1, 2),
    MODE(1, 1),
    PRODUCT(1, 1),
    QUANTILE_CONT(2, 2),
    QUANTILE_DISC(2, 2, "quantile"),
    REGR_AVGX(2, 2),
    REGR_AVGY(2, 2),
    REGR_COUNT(2, 2),
    REGR_INTERCEPT(2, 2),
    REGR_R2(2, 2),
    REGR_SLOPE(2, 2),
    REGR_SXX(2, 2),
    REGR_SXY(2, 2),
    REGR_SYY(2, 2),
    RESERVOIR_QUANTILE(2, 3),
    SEM(1, 1),
    SKEWNESS(1, 1),
    STDDEV_POP(1, 1),
    STDDEV_SAMP(1, 1, "stddev"),
    STRING_AGG(1, 2, "group_concat", "listagg"),
    SUM(1, 1),
    VAR_POP(1, 1),
    VAR_SAMP(1, 1, "variance");

    private static final Map<String, AggregateName> BY_NAME = byName();

    private final int fewestArguments;
    private final int mostArguments;
    private final String aliases;

    AggregateName(int fewestArguments, int mostArguments, String... aliases) {
        this.fewestArguments = fewestArguments;
        this.mostArguments = mostArguments;
        this.aliases = String.join(" ", aliases);
    }

    private static Map<String, AggregateName> byName() {
        Map<String, AggregateName> all = new HashMap<>();
        for (AggregateName function : values()) {
            for (String name :
                    (function.sqlName() + " " + function.aliases).strip().split(" ", -1)) {
                all.put(name, function);
            }
        }
        return Map.copyOf(all);
    }

    public static @Nullable AggregateName named(String name) {
        return BY_NAME.get(name);
    }

    static Set<String> names() {
        return BY_NAME.keySet();
    }

    public String sqlName() {
        return Aggregates.nameOf(this);
    }

    public boolean takes(int arguments) {
        return arguments >= fewestArguments && arguments <= mostArguments;
    }
}
