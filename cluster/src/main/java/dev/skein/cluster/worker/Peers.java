package dev.skein.cluster.worker;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.exchange.flight.FlightMemory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// This worker's connections to the others, kept open between queries. Thread-safe.
final class Peers implements AutoCloseable {
    private static final long MAX_IDLE_NANOS = Duration.ofMinutes(10).toNanos();

    private record Kept(Connection connection, long lastUsed) {}

    private final NodeOptions node;
    private final FlightMemory memory;
    private final Map<Endpoint, Kept> kept = new HashMap<>();

    Peers(NodeOptions node, FlightMemory memory) {
        this.node = node;
        this.memory = memory;
    }

    /// For the caller to close.
    synchronized Connection connect(Endpoint peer) {
        long now = System.nanoTime();
        Kept known = kept.get(peer);
        if (known == null) {
            // Those that have left accumulate only as others join.
            List.copyOf(kept.entrySet()).stream()
                    .filter(entry -> now - entry.getValue().lastUsed > MAX_IDLE_NANOS)
                    .forEach(entry -> forget(entry.getKey(), entry.getValue().connection));
        }
        Connection connection = known == null ? new Connection(peer, node, memory) : known.connection;
        kept.put(peer, new Kept(connection, now));
        return connection.retain();
    }

    /// For a connection that has failed, which would otherwise keep dialling, and fail calls between its attempts.
    synchronized void forget(Endpoint peer, Connection connection) {
        Kept known = kept.get(peer);
        if (known != null && known.connection.equals(connection)) {
            kept.remove(peer);
            connection.close();
        }
    }

    @Override
    public synchronized void close() {
        kept.values().forEach(known -> known.connection.close());
        kept.clear();
    }
}
