package dev.skein.server.flight;

import static java.util.Objects.requireNonNull;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import io.grpc.Attributes;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerTransportFilter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Gives each network connection a session, which needs nothing of the client: not every driver returns cookies.
/// What a connection leaves open is freed when it ends.
final class Connections extends ServerTransportFilter implements ServerInterceptor {
    private static final Attributes.Key<Connection> CONNECTION = Attributes.Key.create("skein-connection");
    private static final Context.Key<Caller> CALLER = Context.key("skein-caller");
    private static final Metadata.Key<String> SESSION_NAME =
            Metadata.Key.of("skein-session", Metadata.ASCII_STRING_MARSHALLER);

    /// Who makes a call. With a `sessionName`, the call uses that session, which other connections and HTTP share.
    record Caller(Connection connection, @Nullable String sessionName) {
        Session session() {
            return connection.session(sessionName);
        }

        void endSession() {
            connection.endSession(sessionName);
        }
    }

    final class Connection {
        private volatile Session own = coordinator.newSession();

        boolean isOpen() {
            return open.contains(this);
        }

        private Session session(@Nullable String name) {
            return name == null ? own : coordinator.sessions().get(name);
        }

        private void free(Session session, String why) {
            handles.closeAll(this, why);
            session.close();
        }

        private void endSession(@Nullable String name) {
            if (name == null) {
                Session ended = own;
                own = coordinator.newSession();
                free(ended, "The query's session was ended");
            } else {
                coordinator.sessions().end(name);
            }
        }
    }

    private final Coordinator coordinator;
    private final Handles handles;
    private final Set<Connection> open = ConcurrentHashMap.newKeySet();

    Connections(Coordinator coordinator, Handles handles) {
        this.coordinator = coordinator;
        this.handles = handles;
    }

    /// Of the call that this thread is serving.
    static Caller caller() {
        return CALLER.get();
    }

    @Override
    public Attributes transportReady(Attributes transport) {
        Connection connection = new Connection();
        open.add(connection);
        return transport.toBuilder().set(CONNECTION, connection).build();
    }

    /// Closing a query waits for its tasks, which the network's thread must not.
    @Override
    public void transportTerminated(@Nullable Attributes transport) {
        if (transport != null && transport.get(CONNECTION) instanceof Connection connection) {
            open.remove(connection);
            Thread.startVirtualThread(() -> connection.free(connection.own, "The client went away"));
        }
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        Caller caller = new Caller(requireNonNull(call.getAttributes().get(CONNECTION)), headers.get(SESSION_NAME));
        return Contexts.interceptCall(Context.current().withValue(CALLER, caller), call, headers, next);
    }

    void endAll() {
        for (Connection connection : List.copyOf(open)) {
            open.remove(connection);
            connection.free(connection.own, "The server is stopping");
        }
    }
}
