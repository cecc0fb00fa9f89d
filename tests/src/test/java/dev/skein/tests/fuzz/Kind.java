package dev.skein.tests.fuzz;

import java.util.List;

/// The types that random queries use, each with the awkward values that fill its columns and literals.
enum Kind {
    SMALL("INTEGER", "0", "1", "1", "2", "2", "3", "4", "-1"),
    COUNT("BIGINT", "0", "1", "2", "3", "5"),
    EXTREME("BIGINT", "0", "1", "-1", "2147483648", "9007199254740993", "9223372036854775807", "-9223372036854775808"),
    /// Short binary fractions, so that a sum is the same in any order.
    REAL("DOUBLE", "0.0", "-0.0", "0.5", "2", "-2.25", "nan", "inf", "-inf"),
    MONEY("DECIMAL(18,2)", "0", "0.01", "-0.5", "1", "2.5", "9999999999999999.99", "-9999999999999999.99"),
    TEXT("VARCHAR", "", "a", "A", "a ", "1", "ab%", "ж", "é😀", "a string that is longer than a few words"),
    DAY("DATE", "1970-01-01", "1969-12-31", "2024-02-29", "2024-03-31", "0001-01-01", "9999-12-31"),
    FLAG("BOOLEAN", "true", "false");

    final String type;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> values;

    Kind(String type, String... values) {
        this.type = type;
        this.values = List.of(values);
    }

    String literal(Dice dice) {
        return dice.oneIn(7) ? "NULL::" + type : "'" + dice.pick(values) + "'::" + type;
    }
}
