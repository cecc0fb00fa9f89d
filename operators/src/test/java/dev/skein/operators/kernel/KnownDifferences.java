package dev.skein.operators.kernel;

import dev.skein.core.type.Type;
import java.util.List;
import java.util.Set;

/// Where Skein's answer is meant to differ from DuckDB's. A null answer is NULL or an error.
final class KnownDifferences {
    /// With these, DuckDB fails on an intermediate value although the result exists.
    private static final Set<String> EXTREMES = Set.of(
            "-128",
            "-32768",
            "-2147483648",
            "3037000500",
            "4294967295",
            "9007199254740993",
            "-9223372036854775808",
            "9223372036854775807",
            "-170141183460469231731687303715884105728",
            "5877642-06-25 (BC)");

    private KnownDifferences() {}

    static boolean excuses(Sql sql, List<String> inputs, String actual, String expected) {
        if (expected == null) {
            return inputs.stream().anyMatch(EXTREMES::contains);
        }
        if (sql.text().startsWith("\"trunc\"")) {
            // DuckDB truncates a NULL to 0, and does not truncate at all to an extreme number of places.
            return inputs.contains("NULL") || inputs.contains("-2147483648");
        }
        if (actual == null) {
            // Here 39 digits are no DECIMAL, TRUE is no fraction, no date precedes -infinity, and an interval between
            // timestamps fits in 64 bits of microseconds.
            return (!sql.type().equals(Type.HUGEINT) && inputs.stream().anyMatch(input -> input.matches("-?\\d{39}")))
                    || (inputs.equals(List.of("true")) && expected.startsWith("."))
                    || expected.matches("5877642-06-2\\d \\(BC\\)|-?10\\d{7} days.*");
        }
        if (sql.type().equals(Type.INTERVAL) && sql.text().matches("\"(least|greatest)\".*")) {
            // Either of two equal intervals is right.
            return Set.of("30 days", "1 month").containsAll(List.of(actual, expected));
        }
        // DuckDB's least and greatest drop the sign of zero.
        return actual.equals("-0.0") && expected.equals("0.0") && sql.text().matches("\"(least|greatest)\".*");
    }
}
