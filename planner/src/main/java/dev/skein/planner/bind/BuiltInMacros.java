package dev.skein.planner.bind;

import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.ScriptParser;
import dev.skein.planner.syntax.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The functions that are macros over others.
final class BuiltInMacros {
    private static final String GEOMETRIC_MEAN = "(x) AS exp(avg(ln(x)))";
    private static final String WEIGHTED_MEAN =
            "(x, weight) AS sum(x * weight) / sum(CASE WHEN x IS NULL THEN 0 ELSE weight END)";
    private static final Map<String, String> DEFINITIONS = Map.of(
            "geomean", GEOMETRIC_MEAN,
            "geometric_mean", GEOMETRIC_MEAN,
            "weighted_avg", WEIGHTED_MEAN,
            "wavg", WEIGHTED_MEAN,
            "regexp_split_to_table", "(text, pattern) AS unnest(string_split_regex(text, pattern))");

    private BuiltInMacros() {}

    static @Nullable Macro find(String name) {
        return DEFINITIONS.get(name) instanceof String definition
                ? ((Statement.CreateMacro) ScriptParser.parse("CREATE MACRO " + name + definition)
                                .getFirst())
                        .macro()
                : null;
    }
}
