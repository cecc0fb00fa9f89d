package dev.skein.core.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/// Spells names as DuckDB does inside the names of types and columns.
public final class Identifiers {
    /// In lower case.
    public static final Set<String> KEYWORDS = keywords();

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z_0-9]*");

    private Identifiers() {}

    public static String quoteIfNeeded(String name) {
        boolean plain = PLAIN.matcher(name).matches() && !KEYWORDS.contains(name.toLowerCase(Locale.ROOT));
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static Set<String> keywords() {
        try (InputStream words = Objects.requireNonNull(Identifiers.class.getResourceAsStream("keywords.txt"))) {
            return Set.of(new String(words.readAllBytes(), UTF_8).split("\\s+"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
