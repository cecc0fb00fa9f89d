package dev.skein.cluster;

import dev.skein.core.Token;
import dev.skein.exchange.flight.Tls;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/// How a node takes part in a cluster.
///
/// @param bind the address to listen on, which may be the wildcard
/// @param host the name or address by which other nodes reach this one
/// @param clusterPort for membership; 0 for any free port
/// @param secret what all nodes share
/// @param version nodes work together only if theirs are equal
public record NodeOptions(
        InetAddress bind,
        String host,
        int clusterPort,
        Token secret,
        @Nullable Tls tls,
        String version) {}
