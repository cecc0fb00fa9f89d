package dev.skein.server.flight;

import static dev.skein.coordinator.Metadata.CATALOG;
import static dev.skein.coordinator.Metadata.SCHEMA;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import dev.skein.coordinator.Metadata;
import dev.skein.coordinator.Session;
import dev.skein.coordinator.values.ClientType;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Gatherers;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.BasicFlightSqlProducer;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCrossReference;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetDbSchemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetExportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetImportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetPrimaryKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetSqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTables;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetXdbcTypeInfo;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Answers the commands that ask about the catalog and the server. The ticket of each is the command itself.
abstract class CatalogProducer extends BasicFlightSqlProducer {
    private static final int ROWS_PER_BATCH = 256;

    /// The first values of a row; the rest are NULL.
    record Row(List<@Nullable Object> values) {
        static Row of(@Nullable Object... values) {
            return new Row(Arrays.asList(values));
        }
    }

    private final BufferAllocator allocator;

    CatalogProducer(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    static Session session() {
        return Connections.caller().session();
    }

    @Override
    protected <T extends Message> List<FlightEndpoint> determineEndpoints(
            T command, FlightDescriptor descriptor, Schema schema) {
        return List.of(new FlightEndpoint(new Ticket(Any.pack(command).toByteArray())));
    }

    @Override
    public void getStreamSqlInfo(CommandGetSqlInfo command, CallContext context, ServerStreamListener listener) {
        List<Integer> asked = command.getInfoList();
        if (asked.isEmpty() || asked.stream().anyMatch(ServerFacts::knows)) {
            ServerFacts.send(asked, listener);
        } else {
            send(Schemas.GET_SQL_INFO_SCHEMA, List.of(), listener);
        }
    }

    @Override
    public void getStreamCatalogs(CallContext context, ServerStreamListener listener) {
        send(Schemas.GET_CATALOGS_SCHEMA, List.of(Row.of(CATALOG)), listener);
    }

    @Override
    public void getStreamSchemas(CommandGetDbSchemas command, CallContext context, ServerStreamListener listener) {
        boolean found = session()
                .metadata()
                .hasSchema(
                        command.hasCatalog() ? command.getCatalog() : null,
                        command.hasDbSchemaFilterPattern() ? command.getDbSchemaFilterPattern() : null);
        send(Schemas.GET_SCHEMAS_SCHEMA, found ? List.of(Row.of(CATALOG, SCHEMA)) : List.of(), listener);
    }

    @Override
    public void getStreamTableTypes(CallContext context, ServerStreamListener listener) {
        List<Row> rows = Arrays.stream(Metadata.Kind.values())
                .map(kind -> Row.of(kind.name()))
                .toList();
        send(Schemas.GET_TABLE_TYPES_SCHEMA, rows, listener);
    }

    @Override
    public void getStreamTables(CommandGetTables command, CallContext context, ServerStreamListener listener) {
        Metadata metadata = session().metadata();
        List<Row> rows = new ArrayList<>();
        for (Metadata.Table table : metadata.tables(
                command.hasCatalog() ? command.getCatalog() : null,
                command.hasDbSchemaFilterPattern() ? command.getDbSchemaFilterPattern() : null,
                command.hasTableNameFilterPattern() ? command.getTableNameFilterPattern() : null,
                command.getTableTypesList())) {
            byte[] columns = command.getIncludeSchema()
                    ? ArrowSchemas.ofColumns(metadata.columns(table)).serializeAsMessage()
                    : null;
            rows.add(Row.of(CATALOG, SCHEMA, table.name(), table.kind().name(), columns));
        }
        send(
                command.getIncludeSchema() ? Schemas.GET_TABLES_SCHEMA : Schemas.GET_TABLES_SCHEMA_NO_SCHEMA,
                rows,
                listener);
    }

    @Override
    public void getStreamTypeInfo(CommandGetXdbcTypeInfo command, CallContext context, ServerStreamListener listener) {
        List<Row> rows = ClientType.all().stream()
                .filter(type -> !command.hasDataType() || command.getDataType() == type.code())
                .map(CatalogProducer::describe)
                .toList();
        send(Schemas.GET_TYPE_INFO_SCHEMA, rows, listener);
    }

    private static Row describe(ClientType type) {
        boolean decimal = type.type().isDecimal();
        return Row.of(
                type.name(),
                type.code(),
                type.size(),
                type.quote(),
                type.quote(),
                decimal ? List.of("precision", "scale") : null,
                DatabaseMetaData.typeNullable,
                type.isText(),
                type.searchability(),
                type.isUnsigned(),
                decimal,
                false,
                null,
                type.scale(),
                type.maxScale(),
                type.code(),
                null,
                type.radix());
    }

    @Override
    public void getStreamPrimaryKeys(
            CommandGetPrimaryKeys command, CallContext context, ServerStreamListener listener) {
        send(Schemas.GET_PRIMARY_KEYS_SCHEMA, List.of(), listener);
    }

    @Override
    public void getStreamExportedKeys(
            CommandGetExportedKeys command, CallContext context, ServerStreamListener listener) {
        send(Schemas.GET_EXPORTED_KEYS_SCHEMA, List.of(), listener);
    }

    @Override
    public void getStreamImportedKeys(
            CommandGetImportedKeys command, CallContext context, ServerStreamListener listener) {
        send(Schemas.GET_IMPORTED_KEYS_SCHEMA, List.of(), listener);
    }

    @Override
    public void getStreamCrossReference(
            CommandGetCrossReference command, CallContext context, ServerStreamListener listener) {
        send(Schemas.GET_CROSS_REFERENCE_SCHEMA, List.of(), listener);
    }

    /// For answers no larger than the catalog, which need no back-pressure.
    final void send(Schema schema, List<Row> rows, ServerStreamListener listener) {
        try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
            listener.start(root);
            rows.stream().gather(Gatherers.windowFixed(ROWS_PER_BATCH)).forEachOrdered(batch -> {
                root.allocateNew();
                for (int row = 0; row < batch.size(); row++) {
                    List<@Nullable Object> values = batch.get(row).values;
                    for (int column = 0; column < values.size(); column++) {
                        if (values.get(column) instanceof Object value) {
                            set(root.getVector(column), row, value);
                        }
                    }
                }
                root.setRowCount(batch.size());
                listener.putNext();
            });
            listener.completed();
        }
    }

    private static void set(FieldVector vector, int row, Object value) {
        switch (value) {
            case Integer number -> ((IntVector) vector).setSafe(row, number);
            case Boolean truth -> ((BitVector) vector).setSafe(row, truth ? 1 : 0);
            case byte[] bytes -> ((VariableWidthFieldVector) vector).setSafe(row, bytes);
            case List<?> words -> {
                ListVector list = (ListVector) vector;
                int next = list.startNewValue(row);
                for (Object word : words) {
                    set((VarCharVector) list.getDataVector(), next++, word);
                }
                list.endValue(row, words.size());
            }
            default -> set(vector, row, value.toString().getBytes(UTF_8));
        }
    }
}
