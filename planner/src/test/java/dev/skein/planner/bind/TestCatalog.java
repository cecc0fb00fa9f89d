package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.Catalog;
import dev.skein.planner.Planner;
import dev.skein.planner.TableSource;
import dev.skein.planner.dialect.DuckDbDialect;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Tables that have columns and no rows. It binds scripts that need no constant evaluated.
final class TestCatalog implements Catalog {
    static final List<Field> ITEMS = List.of(
            new Field("id", Type.INTEGER),
            new Field("big", Type.BIGINT),
            new Field("tiny", Type.TINYINT),
            new Field("Price", Type.decimal(10, 2)),
            new Field("ratio", Type.DOUBLE),
            new Field("label", Type.VARCHAR),
            new Field("sold", Type.DATE));
    static final List<Field> PARTS = List.of(new Field("id", Type.BIGINT), new Field("weight", Type.INTEGER));

    private final Map<String, TableSource> tables = new HashMap<>();
    private final Map<String, View> views = new HashMap<>();
    private final List<String> opened = new ArrayList<>();

    TestCatalog() {
        add("items", ITEMS);
        add("parts", PARTS);
        add("nested", List.of(new Field("id", Type.INTEGER), Field.unsupported("tags", "LIST")));
    }

    void add(String name, List<Field> columns) {
        tables.put(name, new EmptyTable(new TableSpec(name, columns, List.of())));
    }

    /// Stores the script's views, and gives its last query.
    BoundQuery bind(String script) {
        BoundQuery last = null;
        for (Statement statement : Planner.parse(script)) {
            Binder binder = new Binder(this, TestCatalog::refuseToEvaluate, new DuckDbDialect());
            switch (statement) {
                case Statement.Select select -> last = binder.bind(select.query());
                case Statement.CreateView create -> {
                    binder.bind(create.view());
                    views.put(Names.key(create.view().name()), create.view());
                }
                case Statement.DropView drop -> views.remove(Names.key(drop.name()));
                default -> throw new AssertionError(statement.text());
            }
        }
        return last;
    }

    /// The tables and files that the binder has asked for.
    List<String> opened() {
        return opened;
    }

    @Override
    public View view(String name) {
        return views.get(Names.key(name));
    }

    @Override
    public TableSource table(String name) {
        TableSource table = tables.get(Names.key(name));
        if (table != null) {
            opened.add(Names.key(name));
        }
        return table;
    }

    @Override
    public Collection<String> names() {
        return Stream.concat(tables.keySet().stream(), views.keySet().stream()).toList();
    }

    @Override
    public TableSource files(List<String> paths) {
        opened.add(String.join("+", paths));
        return tables.get("parts");
    }

    private static Value refuseToEvaluate(Expr constant) {
        throw new SkeinException(ErrorCode.INTERNAL, "No engine to evaluate " + constant);
    }

    private record EmptyTable(TableSpec spec) implements TableSource {
        @Override
        public long rowCount() {
            return 0;
        }

        @Override
        public ColumnStatistics statistics(int column) {
            return new ColumnStatistics(0, 0, Value.NULL, Value.NULL);
        }

        @Override
        public double selectivity(Expr condition) {
            return 1;
        }
    }
}
