package dev.skein.cli;

import dev.skein.cli.Arguments.Surroundings;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.worker.WorkerNode;
import dev.skein.coordinator.EngineOptions;
import dev.skein.core.Token;
import dev.skein.exchange.flight.Listener;
import dev.skein.server.HttpEndpoint;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// `skein worker`.
final class WorkerCommand implements Command {
    private static final Pattern MEMBER = Pattern.compile("(?:\\[([\\w:.%]+)]|([\\w.-]+)):(\\d{1,5})");

    @Override
    public String name() {
        return "worker";
    }

    @Override
    public List<String> description() {
        return List.of(
                "Joins a cluster, and runs its share of each query until it is stopped.",
                "It needs the coordinator's SKEIN_CLUSTER_TOKEN, and reads only what its own --data and --allow-read"
                        + " name. Its ports are any free ones unless they are given.");
    }

    @Override
    public List<Option> options() {
        List<Option> own = List.of(
                Option.JOIN,
                Option.DATA,
                Option.ALLOW_READ,
                Option.THREADS,
                Option.MEMORY,
                Option.CACHE,
                Option.HTTP_PORT,
                Option.FLIGHT_PORT);
        return Stream.of(own, Network.OPTIONS, Nodes.OPTIONS)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public int run(Arguments arguments) {
        Surroundings surroundings = arguments.surroundings();
        EngineOptions engine = arguments.engine(Map.of());
        Network network = Network.of(arguments);
        InetSocketAddress seed = seed(arguments, network);
        NodeOptions node = Nodes.options(arguments, network, 0, seed);
        String clients = Tokens.given(surroundings);
        Listener http = network.listener(
                arguments.port(Option.HTTP_PORT, 0), clients == null ? node.secret() : new Token(clients));
        int flightPort = arguments.port(Option.FLIGHT_PORT, 0);
        try (WorkerNode worker = new WorkerNode(engine, arguments.readable(engine), node, flightPort, seed);
                HttpEndpoint endpoint = new HttpEndpoint(worker::info, worker::isReady, http)) {
            if (surroundings.isTerminal() || "0".equals(arguments.get(Option.HTTP_PORT))) {
                String name = worker.endpoint().name();
                surroundings.err().println("Worker " + name + " is listening on " + network.url(endpoint.port()));
            }
            Runtime.getRuntime().addShutdownHook(new Thread(worker::drain));
            worker.awaitEnd();
        }
        return 0;
    }

    private static InetSocketAddress seed(Arguments arguments, Network network) {
        Matcher member = MEMBER.matcher(arguments.get(Option.JOIN, ""));
        int port = member.matches() ? Integer.parseInt(member.group(3)) : 0;
        if (port < 1 || port > Arguments.MAX_PORT) {
            throw new UsageException("A worker needs --join HOST:PORT, with the cluster port of any member");
        }
        InetSocketAddress seed = new InetSocketAddress(member.group(member.group(1) == null ? 2 : 1), port);
        if (network.host().isLoopbackAddress()
                && !seed.isUnresolved()
                && !seed.getAddress().isLoopbackAddress()) {
            throw new UsageException("The cluster could not call a worker on loopback. Give --bind ADDRESS");
        }
        return seed;
    }
}
