package dev.skein.server.flight;

import dev.skein.coordinator.Coordinator;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.exchange.flight.Listener;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.memory.BufferAllocator;

/// Serves a coordinator over Flight SQL. Each call in progress has a thread, on which its query is planned or its rows
/// are encoded.
public final class FlightSqlEndpoint implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 16 << 20;
    private static final int MAX_HEADER_BYTES = 32 << 10;
    private static final int MAX_CALLS_PER_CONNECTION = 256;
    private static final int KEEP_ALIVE_SECONDS = 15;
    private static final long CALL_STACK_BYTES = 16 << 20;

    private final ExecutorService calls = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skein-flight-sql-", 1)
            .stackSize(CALL_STACK_BYTES)
            .daemon()
            .factory());
    private final Connections connections;
    private final FlightServer server;

    public FlightSqlEndpoint(Coordinator coordinator, Listener listener) {
        BufferAllocator allocator = new FlightMemory(coordinator.account("Flight SQL")).allocator();
        Handles handles = new Handles(Handles.CLAIM_WITHIN);
        connections = new Connections(coordinator, handles);
        server = listener.serveFlight(
                allocator,
                new CodedErrors(new StatementProducer(allocator, handles, calls)),
                options -> options.executor(calls)
                        .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                        .setMaxHeaderListSize(MAX_HEADER_BYTES)
                        .headerAuthenticator(new PasswordOrBearer(listener.token())),
                transport -> transport
                        .addTransportFilter(connections)
                        .intercept(connections)
                        .maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION)
                        .keepAliveTime(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS)
                        .keepAliveTimeout(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS)
                        .permitKeepAliveTime(1, TimeUnit.SECONDS)
                        .permitKeepAliveWithoutCalls(true));
    }

    public int port() {
        return server.getPort();
    }

    /// Cancels every client's queries, and waits for the calls to end.
    @Override
    public void close() {
        connections.endAll();
        try {
            server.close();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        calls.close();
    }
}
