package dev.skein.cluster.wire;

import dev.skein.core.Token;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A worker's Flight server.
///
/// @param instance differs for each process that ever listens at the address
public record Endpoint(String host, int port, String instance) {
    private static final Pattern ENCODED = Pattern.compile("([\\w.:%-]{1,255}) (\\d{1,5}) ([\\w-]{1,64})");
    private static final int MAX_PORT = 65535;

    /// Empty for what is missing or malformed.
    public static Optional<Endpoint> decode(@Nullable String text) {
        Matcher parts = ENCODED.matcher(text == null ? "" : text);
        return parts.matches() && Integer.parseInt(parts.group(2)) <= MAX_PORT
                ? Optional.of(new Endpoint(parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3)))
                : Optional.empty();
    }

    public static String authority(String host, int port) {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    public String encode() {
        return host + " " + port + " " + instance;
    }

    /// What users see, and what draws shards to the worker.
    public String name() {
        return authority(host, port);
    }

    /// What every call to this worker carries. It opens no other worker, so an impostor gains nothing by being called.
    public String bearerToken(Token secret) {
        return secret.sign("call to " + encode());
    }

    /// The worker's answer to a challenge, which is worth nothing from any other address.
    public String proof(Token secret, String challenge) {
        return secret.sign("proof by " + encode() + " for " + challenge);
    }
}
