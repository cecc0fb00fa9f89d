package dev.skein.server.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.skein.coordinator.Prepared;
import dev.skein.coordinator.Query;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import io.grpc.Context;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionClosePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutPreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutUpdateResult;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Runs statements. A query starts in GetFlightInfo, which therefore knows its exact columns, and runs a bounded
/// distance ahead until DoGet reads it.
final class StatementProducer extends SessionProducer {
    /// Starts the handle of a prepared statement without parameters, the rest of which is its text. The stock JDBC
    /// driver prepares every statement and closes only some, so those must cost the server nothing.
    private static final String INLINE = "sql:";

    /// Not an empty list, which clients take to mean a statement without rows.
    private static final List<Field> UNKNOWN_COLUMNS = List.of(new Field("unknown", Type.NULL));

    private final BufferAllocator allocator;
    private final Handles handles;
    private final Executor streams;

    StatementProducer(BufferAllocator allocator, Handles handles, Executor streams) {
        super(allocator);
        this.allocator = allocator;
        this.handles = handles;
        this.streams = streams;
    }

    @Override
    public FlightInfo getFlightInfoStatement(
            CommandStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        return start(session().query(command.getQuery()), descriptor);
    }

    @Override
    public FlightInfo getFlightInfoPreparedStatement(
            CommandPreparedStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        Handles.Statement statement = statement(command.getPreparedStatementHandle());
        return start(session().prepare(statement.sql()).query(statement.values()), descriptor);
    }

    /// A statement without rows has ended by now, so its ticket names nothing.
    private FlightInfo start(Query query, FlightDescriptor descriptor) {
        try {
            List<Field> columns = whileClientWaits(query, query::start);
            String name = "";
            if (columns.isEmpty()) {
                query.next();
                query.close();
            } else {
                name = handles.addResult(Connections.caller().connection(), query, columns);
            }
            TicketStatementQuery ticket = TicketStatementQuery.newBuilder()
                    .setStatementHandle(ByteString.copyFromUtf8(name))
                    .build();
            return FlightInfo.builder(
                            ArrowSchemas.ofColumns(columns),
                            descriptor,
                            List.of(new FlightEndpoint(
                                    new Ticket(Any.pack(ticket).toByteArray()))))
                    .setOrdered(true)
                    .setAppMetadata(ByteString.copyFromUtf8(query.id()).toByteArray())
                    .build();
        } catch (RuntimeException | Error failure) {
            query.cancel(SkeinException.from(failure));
            query.close();
            throw failure;
        }
    }

    @Override
    public void getStreamStatement(TicketStatementQuery ticket, CallContext context, ServerStreamListener listener) {
        String name = ticket.getStatementHandle().toStringUtf8();
        if (name.isEmpty()) {
            send(ArrowSchemas.ofColumns(List.of()), List.of(), listener);
        } else {
            Handles.Result result = handles.claim(name);
            streams.execute(new ResultStream(result, allocator, listener, () -> handles.removeResult(name)));
        }
    }

    @Override
    public void cancelFlightInfo(
            CancelFlightInfoRequest request, CallContext context, StreamListener<CancelStatus> listener) {
        boolean cancelled = false;
        for (FlightEndpoint endpoint : request.getInfo().getEndpoints()) {
            Any ticket = FlightSqlUtils.parseOrThrow(endpoint.getTicket().getBytes());
            if (ticket.is(TicketStatementQuery.class)) {
                cancelled |= handles.cancel(FlightSqlUtils.unpackOrThrow(ticket, TicketStatementQuery.class)
                        .getStatementHandle()
                        .toStringUtf8());
            }
        }
        answer(listener, cancelled ? CancelStatus.CANCELLED : CancelStatus.NOT_CANCELLABLE);
    }

    @Override
    public SchemaResult getSchemaStatement(
            CommandStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        return new SchemaResult(
                schema(session().prepare(command.getQuery()).shape().columns()));
    }

    @Override
    public SchemaResult getSchemaPreparedStatement(
            CommandPreparedStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        Handles.Statement statement = statement(command.getPreparedStatementHandle());
        Prepared prepared = session().prepare(statement.sql());
        return new SchemaResult(schema(
                statement.values().isEmpty() ? prepared.shape().columns() : prepared.columns(statement.values())));
    }

    @Override
    public void createPreparedStatement(
            ActionCreatePreparedStatementRequest request, CallContext context, StreamListener<Result> listener) {
        Prepared prepared = session().prepare(request.getQuery());
        Prepared.Shape shape = prepared.shape();
        String handle = shape.parameters().isEmpty()
                ? INLINE + request.getQuery()
                : handles.addStatement(Connections.caller().connection(), request.getQuery());
        ActionCreatePreparedStatementResult result = ActionCreatePreparedStatementResult.newBuilder()
                .setPreparedStatementHandle(ByteString.copyFromUtf8(handle))
                .setDatasetSchema(ByteString.copyFrom(schema(shape.columns()).serializeAsMessage()))
                .setParameterSchema(ByteString.copyFrom(
                        ArrowSchemas.ofParameters(shape.parameters()).serializeAsMessage()))
                .setIsUpdate(!prepared.returnsRows())
                .build();
        answer(listener, new Result(Any.pack(result).toByteArray()));
    }

    @Override
    public void closePreparedStatement(
            ActionClosePreparedStatementRequest request, CallContext context, StreamListener<Result> listener) {
        handles.closeStatement(request.getPreparedStatementHandle().toStringUtf8());
        listener.onCompleted();
    }

    @Override
    public Runnable acceptPutPreparedStatementQuery(
            CommandPreparedStatementQuery command,
            CallContext context,
            FlightStream stream,
            StreamListener<PutResult> listener) {
        return () -> {
            ByteString handle = command.getPreparedStatementHandle();
            List<String> names = session().prepare(statement(handle).sql()).parameterNames();
            ParameterRows rows = new ParameterRows(stream, names);
            List<Expr.Literal> values = rows.next();
            if (values != null && rows.next() != null) {
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED, "A query takes one row of parameters. Run it once for each row");
            }
            if (!names.isEmpty()) {
                handles.bind(handle.toStringUtf8(), values == null ? List.of() : values);
            }
            acknowledge(
                    DoPutPreparedStatementResult.newBuilder()
                            .setPreparedStatementHandle(handle)
                            .build(),
                    listener);
        };
    }

    @Override
    public Runnable acceptPutStatement(
            CommandStatementUpdate command,
            CallContext context,
            FlightStream stream,
            StreamListener<PutResult> listener) {
        return () -> update(command.getQuery(), stream, listener);
    }

    @Override
    public Runnable acceptPutPreparedStatementUpdate(
            CommandPreparedStatementUpdate command,
            CallContext context,
            FlightStream stream,
            StreamListener<PutResult> listener) {
        return () -> update(statement(command.getPreparedStatementHandle()).sql(), stream, listener);
    }

    /// Runs once for each row of parameters. Without parameters the stream is not read, since a client may wait for
    /// the answer before it ends its stream.
    private void update(String sql, FlightStream stream, StreamListener<PutResult> listener) {
        Prepared prepared = session().prepare(sql);
        ParameterRows rows = new ParameterRows(stream, prepared.parameterNames());
        boolean once = prepared.parameterNames().isEmpty();
        List<Expr.Literal> values = once ? null : rows.next();
        long changed = 0;
        do {
            try (Query query = prepared.query(values == null ? List.of() : values)) {
                changed += whileClientWaits(query, () -> prepared.update(query));
            }
            values = once ? null : rows.next();
        } while (values != null);
        acknowledge(DoPutUpdateResult.newBuilder().setRecordCount(changed).build(), listener);
    }

    private Handles.Statement statement(ByteString handle) {
        String name = handle.toStringUtf8();
        return name.startsWith(INLINE)
                ? new Handles.Statement(Connections.caller().connection(), name.substring(INLINE.length()), List.of())
                : handles.statement(name);
    }

    private static Schema schema(@Nullable List<Field> columns) {
        return ArrowSchemas.ofColumns(columns == null ? UNKNOWN_COLUMNS : columns);
    }

    /// Cancels the query if the client gives up on the call during `step`.
    private static <T> T whileClientWaits(Query query, Supplier<T> step) {
        Context call = Context.current();
        Context.CancellationListener gone = _ -> query.cancel(ResultStream.abandoned());
        call.addListener(gone, Runnable::run);
        try {
            return step.get();
        } finally {
            call.removeListener(gone);
        }
    }

    private void acknowledge(Message message, StreamListener<PutResult> listener) {
        byte[] bytes = message.toByteArray();
        try (ArrowBuf buffer = allocator.buffer(bytes.length)) {
            buffer.writeBytes(bytes);
            answer(listener, PutResult.metadata(buffer));
        }
    }
}
