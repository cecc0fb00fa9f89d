package dev.skein.planner.syntax;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One statement of a script.
public sealed interface Statement {
    /// The statement as it was written, without its semicolon.
    String text();

    record Select(String text, Query query) implements Statement {}

    /// A statement that changes what the session holds.
    sealed interface Change extends Statement {}

    record Creation(boolean orReplace, boolean ifNotExists, boolean temporary) {}

    record CreateView(String text, View view, Creation creation) implements Change {}

    record CreateTable(String text, String name, Creation creation, TableDefinition definition) implements Change {}

    /// `columns` rename the query's first columns.
    record CreateTableAs(String text, String name, Creation creation, List<String> columns, Query query)
            implements Change {}

    record DropTable(String text, String name, boolean ifExists) implements Change {}

    /// Without `columns`, the rows have all of the table's.
    record Insert(String text, Position position, String table, List<String> columns, Inserted rows)
            implements Change {}

    sealed interface Inserted {
        record Result(Query query, boolean byName) implements Inserted {}

        /// An empty cell is DEFAULT.
        record Cells(List<List<Optional<Expression>>> rows) implements Inserted {}

        record Defaults() implements Inserted {}
    }

    record DropView(String text, String name, boolean ifExists) implements Change {}

    record Explain(String text, Query query, boolean analyze, boolean kernels) implements Statement {}

    /// `name` is in lower case. `value` is the text of a string, number or word, and null for RESET or DEFAULT.
    record Set(String text, String name, @Nullable String value) implements Change {}

    record CreateMacro(String text, Macro macro, Creation creation) implements Change {}

    /// Without `table`, it drops a table macro only if no scalar one has the name.
    record DropMacro(String text, String name, boolean table, boolean ifExists) implements Change {}

    record Prepare(String text, String name, Statement statement) implements Change {}

    record Deallocate(String text, String name) implements Change {}

    record Execute(String text, String name, List<Expression> arguments) implements Statement {}

    record ShowTables(String text) implements Statement {}
}
