package dev.skein.cli.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;

/// The 22 queries, read from the generator's jar, each as one statement.
public final class TpchQueries {
    public static final int COUNT = 22;

    private TpchQueries() {}

    public static String text(int number, double scale) {
        String text = read(number).replaceAll("(?m)^--.*\\R", "").strip();
        text = switch (number) {
            // The specification divides this fraction by the scale factor.
            case 11 -> text.replace("0.0001", fraction(scale));
            // The view becomes a WITH clause, as in the specification's variant of the query.
            case 15 -> text.replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
            default -> text;
        };
        return text.replaceFirst(";$", "");
    }

    private static String fraction(double scale) {
        return new BigDecimal("0.0001")
                .divide(BigDecimal.valueOf(scale), MathContext.DECIMAL32)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String read(int number) {
        try (InputStream text = requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
