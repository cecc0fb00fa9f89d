package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.TableSource;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.TableDefinition;
import dev.skein.planner.syntax.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/// The views of `information_schema`, with DuckDB's columns.
record InformationSchema(Binding binding, Position position) {
    static final String CATALOG = "memory";
    static final String SCHEMA = "main";

    private static final String SCHEMATA = """
            catalog_name schema_name schema_owner default_character_set_catalog default_character_set_schema
            default_character_set_name sql_path""";
    private static final String TABLES = """
            table_catalog table_schema table_name table_type self_referencing_column_name reference_generation
            user_defined_type_catalog user_defined_type_schema user_defined_type_name is_insertable_into is_typed
            commit_action TABLE_COMMENT""";
    private static final String COLUMNS = """
            table_catalog table_schema table_name column_name ordinal_position:INTEGER column_default is_nullable
            data_type character_maximum_length:INTEGER character_octet_length:INTEGER numeric_precision:INTEGER
            numeric_precision_radix:INTEGER numeric_scale:INTEGER datetime_precision:INTEGER interval_type
            interval_precision:INTEGER character_set_catalog character_set_schema character_set_name collation_catalog
            collation_schema collation_name domain_catalog domain_schema domain_name udt_catalog udt_schema udt_name
            scope_catalog scope_schema scope_name maximum_cardinality:BIGINT dtd_identifier is_self_referencing:BOOLEAN
            is_identity:BOOLEAN identity_generation identity_start identity_increment identity_maximum identity_minimum
            identity_cycle:BOOLEAN is_generated generation_expression is_updatable:BOOLEAN COLUMN_COMMENT""";
    private static final Map<Type, Integer> BITS = Map.of(
            Type.TINYINT,
            8,
            Type.SMALLINT,
            16,
            Type.INTEGER,
            32,
            Type.BIGINT,
            64,
            Type.HUGEINT,
            128,
            Type.FLOAT,
            24,
            Type.DOUBLE,
            53);

    static boolean holds(Relation.Named named) {
        List<String> parts = named.parts();
        return parts.size() > 1 && Names.same(parts.get(parts.size() - 2), "information_schema");
    }

    BoundQuery view(String name) {
        Collection<String> tables = binding.catalog().names();
        return switch (Names.key(name)) {
            case "schemata" ->
                rows(
                        SCHEMATA,
                        Stream.of(Map.of("catalog_name", Value.text(CATALOG), "schema_name", Value.text(SCHEMA))));
            case "tables" -> rows(TABLES, tables.stream().map(this::table));
            case "columns" -> rows(COLUMNS, tables.stream().flatMap(table -> columns(table).stream()));
            default -> throw position.unsupported("information_schema." + name, "It has schemata, tables and columns");
        };
    }

    private Map<String, Value> table(String name) {
        boolean view = binding.catalog().view(name) != null;
        Map<String, Value> row = rowAbout(name);
        row.put("table_type", Value.text(view ? "VIEW" : "BASE TABLE"));
        row.put("is_insertable_into", Value.text(binding.catalog().isWritable(name) ? "YES" : "NO"));
        row.put("is_typed", Value.text("NO"));
        return row;
    }

    private List<Map<String, Value>> columns(String name) {
        List<Field> fields = List.of();
        TableDefinition definition = TableDefinition.NONE;
        try {
            if (binding.catalog().view(name) instanceof View view) {
                fields = binding.tables().columnsOf(view);
            } else if (binding.catalog().table(name) instanceof TableSource table) {
                fields = table.spec().columns();
                definition = table.definition();
            }
        } catch (SkeinException failure) {
            // One unreadable table or stale view must not hide the others.
            if (failure.code() != ErrorCode.IO && failure.code() != ErrorCode.BINDER) {
                throw failure;
            }
        }
        List<Map<String, Value>> rows = new ArrayList<>();
        for (Field field : fields) {
            Descriptions.Declared declared = Descriptions.Declared.of(definition, rows.size(), binding.dialect());
            Type type = field.type();
            Map<String, Value> row = rowAbout(name);
            row.put("column_name", Value.text(field.name()));
            row.put("ordinal_position", new Value.Int(rows.size() + 1L));
            row.put("column_default", declared.byDefault());
            row.put("is_nullable", declared.nullable());
            row.put("is_generated", Value.text("NEVER"));
            row.put("data_type", Value.text(Objects.requireNonNullElse(field.unsupportedType(), type.toString())));
            if (type.isDecimal() || BITS.containsKey(type)) {
                row.put("numeric_precision", new Value.Int(BITS.getOrDefault(type, type.precision())));
                row.put("numeric_precision_radix", new Value.Int(type.isDecimal() ? 10 : 2));
                row.put("numeric_scale", new Value.Int(type.scale()));
            }
            rows.add(row);
        }
        return rows;
    }

    private static Map<String, Value> rowAbout(String table) {
        return new HashMap<>(Map.of(
                "table_catalog",
                Value.text(CATALOG),
                "table_schema",
                Value.text(SCHEMA),
                "table_name",
                Value.text(table)));
    }

    /// `layout` names the columns, each with its type unless that is VARCHAR. What a row leaves out is NULL.
    private BoundQuery rows(String layout, Stream<Map<String, Value>> rows) {
        List<String> names = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (String column : layout.split("\\s+", -1)) {
            String[] parts = column.split(":", -1);
            names.add(parts[0]);
            types.add(parts.length == 1 ? Type.VARCHAR : Type.of(Type.Kind.valueOf(parts[1])));
        }
        List<List<Value>> values = rows.map(row -> names.stream()
                        .map(name -> row.getOrDefault(name, Value.NULL))
                        .toList())
                .toList();
        return new BoundQuery(ConstantRows.of(binding.cluster(), types, values), names);
    }
}
