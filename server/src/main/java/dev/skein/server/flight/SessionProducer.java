package dev.skein.server.flight;

import dev.skein.coordinator.Metadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flight.ActionType;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.CloseSessionResult;
import org.apache.arrow.flight.FlightConstants;
import org.apache.arrow.flight.GetSessionOptionsRequest;
import org.apache.arrow.flight.GetSessionOptionsResult;
import org.apache.arrow.flight.NoOpSessionOptionValueVisitor;
import org.apache.arrow.flight.SessionOptionValue;
import org.apache.arrow.flight.SessionOptionValueFactory;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.SetSessionOptionsResult;
import org.apache.arrow.flight.SetSessionOptionsResult.ErrorValue;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.memory.BufferAllocator;

/// The actions on a session. Its options are the catalog and the schema, which drivers set; SET changes the rest.
abstract class SessionProducer extends CatalogProducer {
    private static final Map<String, String> OPTIONS = Map.of("catalog", Metadata.CATALOG, "schema", Metadata.SCHEMA);

    SessionProducer(BufferAllocator allocator) {
        super(allocator);
    }

    static <T> void answer(StreamListener<T> listener, T answer) {
        listener.onNext(answer);
        listener.onCompleted();
    }

    @Override
    public void listActions(CallContext context, StreamListener<ActionType> listener) {
        List.of(
                        FlightSqlUtils.FLIGHT_SQL_CREATE_PREPARED_STATEMENT,
                        FlightSqlUtils.FLIGHT_SQL_CLOSE_PREPARED_STATEMENT,
                        FlightConstants.CANCEL_FLIGHT_INFO,
                        FlightConstants.SET_SESSION_OPTIONS,
                        FlightConstants.GET_SESSION_OPTIONS,
                        FlightConstants.CLOSE_SESSION)
                .forEach(listener::onNext);
        listener.onCompleted();
    }

    @Override
    public void setSessionOptions(
            SetSessionOptionsRequest request, CallContext context, StreamListener<SetSessionOptionsResult> listener) {
        Map<String, SetSessionOptionsResult.Error> errors = new HashMap<>();
        request.getSessionOptions().forEach((name, value) -> {
            String only = OPTIONS.get(name);
            if (only == null) {
                errors.put(name, new SetSessionOptionsResult.Error(ErrorValue.INVALID_NAME));
            } else if (!value.isEmpty() && !only.equalsIgnoreCase(text(value))) {
                errors.put(name, new SetSessionOptionsResult.Error(ErrorValue.INVALID_VALUE));
            }
        });
        answer(listener, new SetSessionOptionsResult(errors));
    }

    @Override
    public void getSessionOptions(
            GetSessionOptionsRequest request, CallContext context, StreamListener<GetSessionOptionsResult> listener) {
        Map<String, SessionOptionValue> options = new HashMap<>();
        OPTIONS.forEach((name, value) -> options.put(name, SessionOptionValueFactory.makeSessionOptionValue(value)));
        answer(listener, new GetSessionOptionsResult(options));
    }

    @Override
    public void closeSession(
            CloseSessionRequest request, CallContext context, StreamListener<CloseSessionResult> listener) {
        Connections.caller().endSession();
        answer(listener, new CloseSessionResult(CloseSessionResult.Status.CLOSED));
    }

    private static String text(SessionOptionValue value) {
        return String.valueOf(value.acceptVisitor(new NoOpSessionOptionValueVisitor<String>() {
            @Override
            public String visit(String text) {
                return text;
            }
        }));
    }
}
