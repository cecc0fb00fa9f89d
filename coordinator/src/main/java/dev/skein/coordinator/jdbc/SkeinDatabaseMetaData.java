package dev.skein.coordinator.jdbc;

import static dev.skein.coordinator.Metadata.CATALOG;
import static dev.skein.coordinator.Metadata.SCHEMA;

import dev.skein.coordinator.Metadata;
import dev.skein.coordinator.values.ClientType;
import dev.skein.core.type.Field;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// Lists what the catalog holds. [Capabilities] and [AbsentObjects] give the other answers.
abstract class SkeinDatabaseMetaData extends JdbcObject implements AbsentObjects {
    private static final Completion<SkeinDatabaseMetaData> COMPLETION =
            new Completion<>(SkeinDatabaseMetaData.class, Capabilities::answer);

    private final SkeinConnection connection;
    private final String url;

    SkeinDatabaseMetaData(SkeinConnection connection, String url) {
        this.connection = connection;
        this.url = url;
    }

    static SkeinDatabaseMetaData create(SkeinConnection connection, String url) {
        return COMPLETION.create(connection, url);
    }

    private ResultSet list(String heading, BiConsumer<Metadata, Listing> rows) throws SQLException {
        Metadata catalog = connection.catalog();
        return Errors.translating(() -> {
            Listing listing = Listing.of(heading);
            rows.accept(catalog, listing);
            return listing.result();
        });
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return list("TABLE_CAT", (_, rows) -> rows.add(CATALOG));
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        return list("TABLE_SCHEM TABLE_CATALOG", (known, rows) -> {
            if (known.hasSchema(catalog, schema)) {
                rows.add(SCHEMA, CATALOG);
            }
        });
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return list(
                "TABLE_TYPE",
                (_, rows) -> Arrays.stream(Metadata.Kind.values()).forEach(kind -> rows.add(kind.name())));
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, String @Nullable [] kinds)
            throws SQLException {
        String heading = """
                TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
                SELF_REFERENCING_COL_NAME REF_GENERATION""";
        List<String> wanted = kinds == null ? List.of() : Arrays.asList(kinds);
        return list(
                heading,
                (known, rows) -> known.tables(catalog, schema, name, wanted).stream()
                        .sorted(Comparator.comparing(table -> table.kind().name()))
                        .forEach(table -> rows.add(
                                CATALOG, SCHEMA, table.name(), table.kind().name())));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        String heading = """
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH#
                DECIMAL_DIGITS# NUM_PREC_RADIX# NULLABLE# REMARKS COLUMN_DEF SQL_DATA_TYPE# SQL_DATETIME_SUB#
                CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
                SOURCE_DATA_TYPE# IS_AUTOINCREMENT IS_GENERATEDCOLUMN""";
        return list(heading, (known, rows) -> {
            for (Metadata.Table found : known.tables(catalog, schema, table, List.of())) {
                List<Field> fields = known.columns(found);
                for (int index = 0; index < fields.size(); index++) {
                    if (known.matches(fields.get(index).name(), column)) {
                        addColumn(rows, found.name(), fields.get(index), index + 1);
                    }
                }
            }
        });
    }

    private static void addColumn(Listing rows, String table, Field column, int position) {
        ClientType type = ClientType.of(column.type());
        int code = column.unsupportedType() == null ? type.code() : Types.OTHER;
        rows.add(
                CATALOG,
                SCHEMA,
                table,
                column.name(),
                code,
                ClientType.nameOf(column),
                type.size(),
                null,
                type.scale(),
                type.radix(),
                columnNullable,
                null,
                null,
                null,
                null,
                type.isText() ? type.size() : null,
                position,
                "YES",
                null,
                null,
                null,
                null,
                "NO",
                "NO");
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        String heading = """
                TYPE_NAME DATA_TYPE# PRECISION# LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE# CASE_SENSITIVE?
                SEARCHABLE# UNSIGNED_ATTRIBUTE? FIXED_PREC_SCALE? AUTO_INCREMENT? LOCAL_TYPE_NAME MINIMUM_SCALE#
                MAXIMUM_SCALE# SQL_DATA_TYPE# SQL_DATETIME_SUB# NUM_PREC_RADIX#""";
        return list(
                heading,
                (_, rows) -> ClientType.all()
                        .forEach(type -> rows.add(
                                type.name(),
                                type.code(),
                                type.size(),
                                type.quote(),
                                type.quote(),
                                type.type().isDecimal() ? "precision,scale" : null,
                                typeNullable,
                                type.isText(),
                                type.searchability(),
                                type.isUnsigned(),
                                type.type().isDecimal(),
                                false,
                                null,
                                type.scale(),
                                type.maxScale(),
                                null,
                                null,
                                type.radix())));
    }

    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        return list("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE# SPECIFIC_NAME", (known, rows) -> {
            if (known.hasSchema(catalog, schema)) {
                known.functions(name).forEach(found -> rows.add(CATALOG, SCHEMA, found, null, functionNoTable, found));
            }
        });
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public boolean isReadOnly() {
        return connection.isReadOnly();
    }

    @Override
    public RowIdLifetime getRowIdLifetime() {
        return RowIdLifetime.ROWID_UNSUPPORTED;
    }

    @Override
    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public boolean supportsResultSetHoldability(int holdability) {
        return holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean supportsTransactionIsolationLevel(int level) {
        return level == Connection.TRANSACTION_NONE;
    }
}
