package dev.skein.server.flight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.QueryInfo.State;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Token;
import dev.skein.exchange.flight.Listener;
import dev.skein.exchange.flight.Tls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.arrow.flight.Location;

/// An engine behind a Flight SQL endpoint on a free loopback port. Closing it checks that nothing has leaked.
final class Served implements AutoCloseable {
    static final String TOKEN = "se:cret";
    static final String SILENT = "SELECT sum(range % 7) FROM range(9000000000000)";
    static final String ENDLESS = "SELECT * FROM range(9000000000000)";

    /// The drivers log each refusal with its stack.
    private static final List<Logger> SILENCED =
            List.of(Logger.getLogger("org.apache.arrow"), Logger.getLogger("io.grpc"));

    static {
        SILENCED.forEach(logger -> logger.setLevel(Level.OFF));
    }

    final Coordinator coordinator = new Coordinator(
            EngineOptions.parse(Map.of("memory", "128m", "cache", "0", "threads", "2")), FileAccess.under(List.of()));
    private final FlightSqlEndpoint endpoint;

    Served() {
        this(new Token(TOKEN), null);
    }

    Served(Token token, Tls tls) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        endpoint = new FlightSqlEndpoint(coordinator, new Listener(anyPort, token, tls));
    }

    Location location() {
        return Location.forGrpcInsecure("127.0.0.1", endpoint.port());
    }

    String jdbcUrl() {
        return "jdbc:arrow-flight-sql://127.0.0.1:" + endpoint.port();
    }

    void awaitCount(State state, long count) throws InterruptedException {
        while (coordinator.queries().count(state) != count) {
            Thread.sleep(5);
        }
    }

    @Override
    public void close() throws InterruptedException {
        endpoint.close();
        awaitCount(State.RUNNING, 0);
        assertThat(coordinator.workers().getFirst().memoryUsed()).isZero();
        coordinator.close();
    }
}
