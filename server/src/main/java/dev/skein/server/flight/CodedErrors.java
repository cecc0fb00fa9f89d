package dev.skein.server.flight;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.exchange.flight.FlightErrors;
import java.util.function.Supplier;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.ActionType;
import org.apache.arrow.flight.Criteria;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlUtils;

/// Gives whatever a producer throws one of Skein's codes.
record CodedErrors(FlightProducer producer) implements FlightProducer {
    static FlightRuntimeException toFlight(Throwable failure) {
        SkeinException coded =
                failure instanceof FlightRuntimeException arrow ? code(arrow) : SkeinException.from(failure);
        if (coded.code() == ErrorCode.INTERNAL) {
            System.getLogger("dev.skein").log(System.Logger.Level.ERROR, "A Flight SQL call met a bug in Skein", coded);
        }
        return FlightErrors.toFlight(coded);
    }

    /// Arrow itself refuses the commands that are malformed, or that the producer leaves out.
    private static SkeinException code(FlightRuntimeException refusal) {
        String description = String.valueOf(refusal.status().description());
        return switch (refusal.status().code()) {
            case UNIMPLEMENTED ->
                new SkeinException(
                        ErrorCode.UNSUPPORTED, "Transactions, Substrait plans and bulk ingestion are not supported");
            case CANCELLED -> new SkeinException(ErrorCode.CANCELLED, description);
            default -> new SkeinException(ErrorCode.INVALID_INPUT, description);
        };
    }

    private static <T> T answer(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | Error failure) {
            throw toFlight(failure);
        }
    }

    private static void run(Runnable call) {
        answer(() -> {
            call.run();
            return true;
        });
    }

    private static FlightDescriptor command(FlightDescriptor descriptor) {
        if (descriptor == null || !descriptor.isCommand()) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "A descriptor must hold a Flight SQL command");
        }
        return descriptor;
    }

    @Override
    public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
        return answer(() -> producer.getFlightInfo(context, command(descriptor)));
    }

    @Override
    public SchemaResult getSchema(CallContext context, FlightDescriptor descriptor) {
        return answer(() -> producer.getSchema(context, command(descriptor)));
    }

    @Override
    public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
        run(() -> {
            // The producer would report a malformed ticket as an internal error.
            FlightSqlUtils.parseOrThrow(ticket.getBytes());
            producer.getStream(context, ticket, listener);
        });
    }

    @Override
    public Runnable acceptPut(CallContext context, FlightStream stream, StreamListener<PutResult> acknowledgements) {
        return () -> run(() -> {
            command(stream.getDescriptor());
            producer.acceptPut(context, stream, acknowledgements).run();
        });
    }

    @Override
    public void doAction(CallContext context, Action action, StreamListener<Result> listener) {
        run(() -> producer.doAction(context, action, new StreamListener<>() {
            @Override
            public void onNext(Result result) {
                listener.onNext(result);
            }

            @Override
            public void onError(Throwable failure) {
                listener.onError(toFlight(failure));
            }

            @Override
            public void onCompleted() {
                listener.onCompleted();
            }
        }));
    }

    @Override
    public void listActions(CallContext context, StreamListener<ActionType> listener) {
        producer.listActions(context, listener);
    }

    @Override
    public void listFlights(CallContext context, Criteria criteria, StreamListener<FlightInfo> listener) {
        listener.onCompleted();
    }
}
