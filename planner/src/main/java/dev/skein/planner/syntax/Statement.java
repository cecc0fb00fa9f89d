package dev.skein.planner.syntax;

import org.jspecify.annotations.Nullable;

/// One statement of a script.
public sealed interface Statement {
    /// The statement as it was written, without its semicolon.
    String text();

    record Select(String text, Query query) implements Statement {}

    record CreateView(String text, View view, boolean orReplace, boolean ifNotExists, boolean temporary)
            implements Statement {}

    record DropView(String text, String name, boolean ifExists) implements Statement {}

    record Explain(String text, Query query, boolean analyze, boolean kernels) implements Statement {}

    /// `name` is in lower case. `value` is the text of a string, number or word, and null for RESET or DEFAULT.
    record Set(String text, String name, @Nullable String value) implements Statement {}

    /// `DESCRIBE t` arrives as `DESCRIBE SELECT * FROM t`.
    record Describe(String text, Query query) implements Statement {}

    record ShowTables(String text) implements Statement {}
}
