package dev.skein.cli;

import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import dev.skein.exchange.flight.Listener;
import dev.skein.exchange.flight.Tls;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The address that all of a process's ports are bound to, and how they are secured.
record Network(InetAddress host, @Nullable Tls tls) {
    static final List<Option> OPTIONS = List.of(Option.BIND, Option.TLS_CERT, Option.TLS_KEY, Option.PLAINTEXT);

    static Network of(Arguments arguments) {
        InetAddress host = resolve(Option.BIND, arguments.get(Option.BIND, "127.0.0.1"));
        Tls tls = tls(arguments);
        if (!host.isLoopbackAddress() && arguments.flag(Option.NO_AUTH)) {
            throw new UsageException("--no-auth is accepted only on a loopback address");
        }
        if (!host.isLoopbackAddress() && tls == null && !arguments.flag(Option.PLAINTEXT)) {
            throw new UsageException("Beyond loopback, tokens and rows would cross the network unencrypted."
                    + " Give --tls-cert and --tls-key, or add --plaintext to accept that");
        }
        return new Network(host, tls);
    }

    static InetAddress resolve(Option option, String name) {
        try {
            return InetAddress.getByName(name);
        } catch (UnknownHostException _) {
            throw new UsageException("--" + option.name() + " names \"" + name + "\", which is no known address");
        }
    }

    private static @Nullable Tls tls(Arguments arguments) {
        Path certificate = arguments.existing(Option.TLS_CERT);
        Path key = arguments.existing(Option.TLS_KEY);
        Path authority = arguments.existing(Option.TLS_CA);
        if (certificate == null && key == null && !arguments.typed().contains(Option.TLS_CA)) {
            return null;
        }
        if (certificate == null || key == null) {
            throw new UsageException("TLS needs both --tls-cert and --tls-key");
        }
        // Without an authority, nodes that share one certificate trust each other.
        Tls tls =
                new Tls(certificate, key, authority == null ? certificate : authority, arguments.get(Option.TLS_NAME));
        try {
            tls.check();
        } catch (SkeinException unusable) {
            throw new UsageException(unusable.getMessage());
        }
        return tls;
    }

    Listener listener(int port, @Nullable Token token) {
        return new Listener(new InetSocketAddress(host, port), token, tls);
    }

    /// The host and port by which a program on this machine connects.
    String authority(int port) {
        InetAddress reachable = host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
        String address = reachable.getHostAddress();
        return (reachable instanceof Inet6Address ? "[" + address + "]" : address) + ":" + port;
    }

    String flightUrl(int port) {
        return (tls == null ? "grpc://" : "grpc+tls://") + authority(port);
    }

    String url(int port) {
        return (tls == null ? "http://" : "https://") + authority(port);
    }
}
