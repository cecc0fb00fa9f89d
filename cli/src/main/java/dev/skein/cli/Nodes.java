package dev.skein.cli;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.coordinator.ClusterWorkers;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What the commands of a cluster's two roles have in common.
final class Nodes {
    static final List<Option> OPTIONS =
            List.of(Option.TLS_CA, Option.TLS_NAME, Option.CLUSTER_PORT, Option.ADVERTISE, Option.LOG);

    private static final int COORDINATOR_PORT = 8472;
    private static final Pattern HOST = Pattern.compile("[\\w.:%-]{1,255}");

    private Nodes() {}

    static Coordinator coordinator(Arguments arguments, Network network, EngineOptions options, FileAccess access) {
        NodeOptions node = options(arguments, network, COORDINATOR_PORT, null);
        return new Coordinator(options, access, budget -> {
            ClusterWorkers workers = new ClusterWorkers(node, budget);
            if (arguments.surroundings().isTerminal() || node.clusterPort() == 0) {
                String address = Endpoint.authority(node.host(), workers.clusterPort());
                arguments.surroundings().err().println("Workers join with: skein worker --join " + address);
            }
            return workers;
        });
    }

    /// Also sets up the log. A worker gives the `seed` that it joins.
    static NodeOptions options(
            Arguments arguments, Network network, int defaultPort, @Nullable InetSocketAddress seed) {
        Logging.configure(arguments);
        InetAddress bind = network.host();
        String host = arguments.get(Option.ADVERTISE);
        if (host == null) {
            host = (bind.isAnyLocalAddress() ? ownAddress(seed) : bind).getHostAddress();
        } else if (!HOST.matcher(host).matches()
                || Network.resolve(Option.ADVERTISE, host).isAnyLocalAddress()) {
            throw new UsageException("--advertise must be a host's name or address, without a port");
        }
        return new NodeOptions(
                bind,
                host,
                arguments.port(Option.CLUSTER_PORT, defaultPort),
                new Token(Tokens.forNodes(arguments.surroundings(), bind.isLoopbackAddress())),
                network.tls(),
                Main.VERSION);
    }

    /// The address that the route to `seed` starts from, or else the machine's only one. Nothing is sent.
    private static InetAddress ownAddress(@Nullable InetSocketAddress seed) {
        try {
            if (seed != null && !seed.isUnresolved()) {
                try (DatagramSocket socket = new DatagramSocket()) {
                    socket.connect(seed);
                    return socket.getLocalAddress();
                }
            }
            List<InetAddress> addresses = NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> address instanceof Inet4Address)
                    .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
                    .toList();
            if (addresses.size() <= 1) {
                return addresses.isEmpty() ? InetAddress.getLoopbackAddress() : addresses.getFirst();
            }
        } catch (IOException | UncheckedIOException _) {
            // The user has to say, as when there are several.
        }
        throw new UsageException("It is not clear by which address other nodes reach this one. Give --advertise HOST");
    }
}
