package dev.skein.planner.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Identifiers;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;

/// Lists of DuckDB's names, in lower case. A test checks them against DuckDB.
final class DuckDbWords {
    static final Set<String> FUNCTIONS = read("duckdb-functions.txt");

    /// DuckDB quotes these in the names of columns.
    static final Set<String> KEYWORDS = Identifiers.KEYWORDS;

    static final Set<String> TYPES = read("duckdb-types.txt");

    private DuckDbWords() {}

    private static Set<String> read(String resource) {
        try (InputStream words = Objects.requireNonNull(DuckDbWords.class.getResourceAsStream(resource), resource)) {
            return Set.of(new String(words.readAllBytes(), UTF_8).split("\\s+"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
