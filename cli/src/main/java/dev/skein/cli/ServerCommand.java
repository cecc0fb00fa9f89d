package dev.skein.cli;

import dev.skein.cli.Arguments.Surroundings;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.OptionValues;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Token;
import dev.skein.server.HttpEndpoint;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// `skein server`.
final class ServerCommand implements Command {
    private static final int DEFAULT_PORT = 8470;
    private static final int MAX_PORT = 65535;

    @Override
    public String name() {
        return "server";
    }

    @Override
    public List<String> description() {
        return List.of(
                "Serves SQL over HTTP until it is stopped.",
                "Clients need the token in SKEIN_TOKEN. Without one, the server generates it in SKEIN_HOME.");
    }

    @Override
    public List<Option> options() {
        Stream<Option> own = Stream.of(
                Option.ALLOW_READ, Option.BIND, Option.HTTP_PORT, Option.FLIGHT_PORT, Option.NO_AUTH, Option.PLAINTEXT);
        return Stream.concat(Option.ENGINE.stream(), own).toList();
    }

    @Override
    public int run(Arguments arguments) {
        Surroundings surroundings = arguments.surroundings();
        EngineOptions options = arguments.engine(Map.of());
        FileAccess access = FileAccess.under(readable(arguments, options));
        InetAddress host = host(arguments);
        int port = arguments.integer(Option.HTTP_PORT, DEFAULT_PORT, 0, MAX_PORT);
        arguments.integer(Option.FLIGHT_PORT, 0, 0, MAX_PORT);
        boolean asksForToken = !arguments.flag(Option.NO_AUTH);
        String given = Tokens.given(surroundings);
        Path tokenFile = Tokens.file(surroundings);
        Token token = asksForToken ? new Token(given == null ? Tokens.generated(tokenFile) : given) : null;
        try (Coordinator coordinator = new Coordinator(options, access);
                HttpEndpoint endpoint = new HttpEndpoint(coordinator, new InetSocketAddress(host, port), token)) {
            String url = url(host, endpoint.port());
            if (asksForToken && given == null) {
                surroundings.err().print("""
                        Skein is listening on %1$s, with the token in %2$s. To connect:
                          skein sql --connect %1$s 'SELECT 42'
                          curl -H "Authorization: Bearer $(cat '%2$s')" -d 'SELECT 42' %1$s/v1/sql
                        """.formatted(url, tokenFile));
            } else if (surroundings.isTerminal() || port == 0) {
                surroundings.err().println("Skein is listening on " + url);
            }
            endpoint.awaitClose();
        }
        return 0;
    }

    private static List<Path> readable(Arguments arguments, EngineOptions options) {
        List<Path> roots = new ArrayList<>(Stream.ofNullable(options.data()).toList());
        for (String text : arguments.all(Option.ALLOW_READ)) {
            Path root = Arguments.checked(() -> OptionValues.path("allow-read", text));
            if (!Files.exists(root)) {
                throw new UsageException("--allow-read names \"" + text + "\", which does not exist");
            }
            roots.add(root);
        }
        return roots;
    }

    private static InetAddress host(Arguments arguments) {
        String name = arguments.get(Option.BIND, "127.0.0.1");
        InetAddress host;
        try {
            host = InetAddress.getByName(name);
        } catch (UnknownHostException _) {
            throw new UsageException("--bind names \"" + name + "\", which is no known address");
        }
        if (!host.isLoopbackAddress() && arguments.flag(Option.NO_AUTH)) {
            throw new UsageException("--no-auth is accepted only on a loopback address");
        }
        if (!host.isLoopbackAddress() && !arguments.flag(Option.PLAINTEXT)) {
            throw new UsageException("Beyond loopback, tokens and rows would cross the network unencrypted."
                    + " Add --plaintext to accept that");
        }
        return host;
    }

    private static String url(InetAddress host, int port) {
        InetAddress reachable = host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
        String address = reachable.getHostAddress();
        return "http://" + (reachable instanceof Inet6Address ? "[" + address + "]" : address) + ":" + port;
    }
}
