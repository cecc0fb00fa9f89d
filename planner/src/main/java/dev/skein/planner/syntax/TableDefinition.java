package dev.skein.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The columns and constraints of CREATE TABLE.
public record TableDefinition(List<Column> columns, List<Key> keys, List<Check> checks) {
    public static final TableDefinition NONE = new TableDefinition(List.of(), List.of(), List.of());

    public record Column(
            String name,
            Expression.TypeName type,
            boolean notNull,
            @Nullable Expression byDefault) {}

    /// PRIMARY KEY or UNIQUE.
    public record Key(Position position, List<String> columns, boolean primary) {}

    public record Check(Expression condition, String text) {}

    /// The default of a column, or null if it has none.
    public @Nullable Expression defaultOf(int column) {
        return column < columns.size() ? columns.get(column).byDefault() : null;
    }

    public boolean isRequired(int column) {
        return column < columns.size() && (columns.get(column).notNull() || isInKey(column, true));
    }

    public boolean isInKey(int column, boolean primary) {
        return column < columns.size()
                && keys.stream()
                        .filter(key -> key.primary() == primary)
                        .flatMap(key -> key.columns().stream())
                        .anyMatch(name -> Names.same(name, columns.get(column).name()));
    }
}
