package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Value;
import dev.skein.operators.table.MemoryTable;
import dev.skein.planner.Planner;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Checks the rows of an INSERT against their table's constraints, by queries for a row that breaks one.
final class Constraints {
    private static final String OLD = "rows in the table";
    private static final String NEW = "rows to insert";

    /// Runs a query, and gives its first value, or null if it has no rows.
    interface Probe {
        @Nullable
        Value first(dev.skein.planner.syntax.Query query);
    }

    private final TableDefinition definition;
    private final MemoryTable added;
    private final Probe probe;

    Constraints(SessionTables.Entry table, MemoryTable added, SessionCatalog catalog, Probe probe) {
        this.definition = table.definition();
        this.added = added;
        this.probe = probe;
        catalog.alias(OLD, table.rows());
        catalog.alias(NEW, added);
    }

    void check() {
        for (int column = 0; column < definition.columns().size(); column++) {
            if (definition.isRequired(column) && added.hasNulls(column)) {
                throw broken("NOT NULL on "
                        + Names.quote(definition.columns().get(column).name()));
            }
        }
        for (TableDefinition.Check check : definition.checks()) {
            // The condition was parsed as one expression when the table was created.
            if (find("SELECT 1 FROM \"%s\" WHERE NOT (%s)".formatted(NEW, check.text())) != null) {
                throw broken("CHECK (" + check.text() + ")");
            }
        }
        definition.keys().forEach(this::checkKey);
    }

    /// A key with a NULL in it equals no other.
    private void checkKey(TableDefinition.Key key) {
        List<String> columns = key.columns().stream().map(Names::identifier).toList();
        String list = String.join(", ", columns);
        String shown = columns.stream().map(name -> name + "::VARCHAR").collect(Collectors.joining(" || ', ' || "));
        String select = "SELECT %s FROM \"%s\" ".formatted(shown, NEW);
        String present = columns.stream().map(name -> name + " IS NOT NULL").collect(Collectors.joining(" AND "));
        Value repeated = added.rowCount() < 2
                ? null
                : find(select + "WHERE %s GROUP BY %s HAVING count(*) > 1".formatted(present, list));
        if (repeated == null) {
            repeated = find(select + "SEMI JOIN \"%s\" USING (%s)".formatted(OLD, list));
        }
        if (repeated != null) {
            throw broken("%s (%s): duplicate key %s"
                    .formatted(key.primary() ? "PRIMARY KEY" : "UNIQUE", list, Names.quote(repeated.toString())));
        }
    }

    private @Nullable Value find(String sql) {
        return probe.first(((Statement.Select) Planner.parse(sql + " LIMIT 1").getFirst()).query());
    }

    private SkeinException broken(String constraint) {
        return new SkeinException(
                ErrorCode.INVALID_INPUT,
                "INSERT into " + Names.quote(added.spec().name()) + " violates the constraint " + constraint);
    }
}
