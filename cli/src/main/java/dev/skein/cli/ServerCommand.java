package dev.skein.cli;

import dev.skein.cli.Arguments.Surroundings;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Token;
import dev.skein.server.HttpEndpoint;
import dev.skein.server.flight.FlightSqlEndpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// `skein server`, and `skein coordinator`, which is the same but for where its queries run.
final class ServerCommand implements Command {
    private static final int DEFAULT_PORT = 8470;
    private static final int DEFAULT_FLIGHT_PORT = 8471;

    private final boolean clustered;

    ServerCommand(boolean clustered) {
        this.clustered = clustered;
    }

    @Override
    public String name() {
        return clustered ? "coordinator" : "server";
    }

    @Override
    public List<String> description() {
        return List.of(
                clustered
                        ? "Serves SQL until it is stopped, and runs it on the workers that have SKEIN_CLUSTER_TOKEN."
                        : "Serves SQL over HTTP and Flight SQL until it is stopped.",
                "Clients need the token in SKEIN_TOKEN. Without one, the server generates it in SKEIN_HOME.");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(Option.ENGINE);
        options.addAll(List.of(Option.ALLOW_READ, Option.HTTP_PORT, Option.FLIGHT_PORT, Option.NO_AUTH));
        options.addAll(Network.OPTIONS);
        options.addAll(clustered ? Nodes.OPTIONS : List.of());
        return options;
    }

    @Override
    public int run(Arguments arguments) {
        Surroundings surroundings = arguments.surroundings();
        EngineOptions options = arguments.engine(Map.of());
        FileAccess access = arguments.readable(options);
        Network network = Network.of(arguments);
        int port = arguments.port(Option.HTTP_PORT, DEFAULT_PORT);
        // A server on another HTTP port is likely to be one of several on its machine.
        int flightPort = arguments.port(Option.FLIGHT_PORT, port == DEFAULT_PORT ? DEFAULT_FLIGHT_PORT : 0);
        boolean asksForToken = !arguments.flag(Option.NO_AUTH);
        String given = Tokens.given(surroundings);
        Path tokenFile = Tokens.file(surroundings);
        Token token = asksForToken ? new Token(given == null ? Tokens.generated(tokenFile) : given) : null;
        try (Coordinator coordinator = clustered
                        ? Nodes.coordinator(arguments, network, options, access)
                        : new Coordinator(options, access);
                FlightSqlEndpoint flight = new FlightSqlEndpoint(coordinator, network.listener(flightPort, token));
                HttpEndpoint endpoint = new HttpEndpoint(coordinator, network.listener(port, token))) {
            String url = network.url(endpoint.port());
            String flightUrl = network.flightUrl(flight.port());
            if (asksForToken && given == null) {
                surroundings.err().print("""
                        Skein is listening on %1$s, with the token in %2$s. To connect:
                          skein sql --connect %1$s 'SELECT 42'
                          curl -H "Authorization: Bearer $(cat '%2$s')" -d 'SELECT 42' %1$s/v1/sql
                        Flight SQL drivers connect to %3$s.
                        """.formatted(url, tokenFile, flightUrl));
            } else if (surroundings.isTerminal() || port == 0) {
                surroundings.err().println("Skein is listening on " + url + ", and for Flight SQL on " + flightUrl);
            }
            endpoint.awaitClose();
        }
        return 0;
    }
}
