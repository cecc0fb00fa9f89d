package dev.skein.planner.bind;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.dialect.Dialect;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.ScriptParser;
import dev.skein.planner.syntax.SelectItem;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;

/// Binds DESCRIBE and SUMMARIZE.
final class Descriptions {
    private static final List<String> DESCRIBE =
            List.of("column_name", "column_type", "null", "key", "default", "extra");
    private static final List<String> SUMMARIZE = List.of(
            "column_name",
            "column_type",
            "min",
            "max",
            "approx_unique",
            "avg",
            "std",
            "q25",
            "q50",
            "q75",
            "count",
            "null_percentage");

    private Descriptions() {}

    static BoundQuery bind(Relation.Description description, Environment environment) {
        BoundQuery described = QueryBinder.bind(description.query(), environment);
        if (description.summarize()) {
            return QueryBinder.bind(summary(description, described.fields()), environment);
        }
        List<List<Value>> rows = new ArrayList<>();
        for (Field field : described.fields()) {
            Declared declared = origin(described.plan(), rows.size(), environment.binding());
            rows.add(List.of(
                    Value.text(field.name()),
                    Value.text(field.type().toString()),
                    declared.nullable(),
                    declared.key(),
                    declared.byDefault(),
                    Value.NULL));
        }
        List<Type> types = Collections.nCopies(DESCRIBE.size(), Type.VARCHAR);
        return new BoundQuery(ConstantRows.of(environment.binding().cluster(), types, rows), DESCRIBE);
    }

    /// What CREATE TABLE said of a column.
    record Declared(Value nullable, Value key, Value byDefault) {
        static final Declared NOTHING = new Declared(Value.text("YES"), Value.NULL, Value.NULL);

        static Declared of(TableDefinition table, int column, Dialect dialect) {
            Value unique = table.isInKey(column, false) ? Value.text("UNI") : Value.NULL;
            return new Declared(
                    Value.text(table.isRequired(column) ? "NO" : "YES"),
                    table.isInKey(column, true) ? Value.text("PRI") : unique,
                    table.defaultOf(column) instanceof Expression value
                            ? Value.text(dialect.columnName(value))
                            : Value.NULL);
        }
    }

    private static Declared origin(RelNode plan, int column, Binding binding) {
        return switch (plan) {
            case SourceScan scan -> Declared.of(scan.source().definition(), column, binding.dialect());
            case Project project
            when project.getProjects().get(column) instanceof RexInputRef input ->
                origin(project.getInput(), input.getIndex(), binding);
            case Filter _, Sort _ -> origin(plan.getInput(0), column, binding);
            default -> Declared.NOTHING;
        };
    }

    /// One aggregate computes every figure. The columns go by number, so no name becomes part of the SQL.
    private static Query summary(Relation.Description description, List<Field> fields) {
        Position position = description.position();
        List<List<Expression>> rows = new ArrayList<>();
        for (Field field : fields) {
            List<Expression> row = new ArrayList<>(List.of(
                    Rewrites.text(position, field.name()),
                    Rewrites.text(position, field.type().toString())));
            row.addAll(figures(field.type(), "#" + (rows.size() + 1)));
            rows.add(row);
        }
        List<SelectItem.Single> items = new ArrayList<>();
        for (String name : SUMMARIZE) {
            List<Expression> column =
                    rows.stream().map(row -> row.get(items.size())).toList();
            items.add(new SelectItem.Single(Rewrites.eachOf(position, column), name));
        }
        return Rewrites.select(items, new Relation.Derived(position, description.query()), null, null);
    }

    private static List<Expression> figures(Type type, String column) {
        boolean ordered = type.isNumeric()
                || List.of(Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ)
                        .contains(type);
        String sql = "VALUES (min(@)::VARCHAR, max(@)::VARCHAR, approx_count_distinct(@), %s::VARCHAR, %s::VARCHAR, "
                .formatted(ordered ? "avg(@)" : "NULL", type.isNumeric() ? "stddev(@)" : "NULL");
        for (String quantile : List.of("0.25", "0.5", "0.75")) {
            sql += (ordered ? "approx_quantile(@, " + quantile + ")" : "NULL") + "::VARCHAR, ";
        }
        sql += "count(*), CASE WHEN count(*) > 0 THEN (1 - count(@) / count(*)) * 100 END::DECIMAL(9, 2))";
        Statement.Select values =
                (Statement.Select) ScriptParser.parse(sql.replace("@", column)).getFirst();
        return ((Query.Values) values.query()).rows().getFirst();
    }
}
