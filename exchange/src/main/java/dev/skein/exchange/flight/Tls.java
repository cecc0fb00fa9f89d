package dev.skein.exchange.flight;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/// A process's TLS identity, and whom it trusts, as PEM files. A file that cannot be used fails with INVALID_INPUT.
///
/// @param certificate its certificate, followed by any intermediate ones
/// @param key its unencrypted private key, in PKCS #8
/// @param authority the certificates that may vouch for other nodes
/// @param nodeName the name that other nodes' certificates must bear; null for the host that each advertises
public record Tls(
        Path certificate,
        Path key,
        Path authority,
        @Nullable String nodeName) {

    /// Fails now, and not at the first connection, if a file cannot be used.
    public void check() {
        forHttpServer();
        trusting(authority);
    }

    public SslContext forHttpServer() {
        return load(certificate + " and " + key, () -> identity().build());
    }

    public SslContext forFlightServer() {
        return load(certificate + " and " + key, () -> http2(identity()));
    }

    public SslContext forFlightClient() {
        return load(authority.toString(), () -> http2(trust(authority)));
    }

    /// For a client that trusts only the certificates in `authority`.
    public static SSLContext trusting(Path authority) {
        return ((JdkSslContext)
                        load(authority.toString(), () -> trust(authority).build()))
                .context();
    }

    private SslContextBuilder identity() {
        return SslContextBuilder.forServer(certificate.toFile(), key.toFile()).sslProvider(SslProvider.JDK);
    }

    private static SslContextBuilder trust(Path authority) {
        return SslContextBuilder.forClient().trustManager(authority.toFile()).sslProvider(SslProvider.JDK);
    }

    private static SslContext http2(SslContextBuilder builder) throws SSLException {
        return GrpcSslContexts.configure(builder, SslProvider.JDK).build();
    }

    private static SslContext load(String files, Callable<SslContext> context) {
        try {
            return context.call();
        } catch (Exception failure) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT,
                    "Cannot set up TLS from %s: %s. Certificates must be PEM, and the key unencrypted PKCS #8 PEM"
                            .formatted(files, failure.getMessage()),
                    failure);
        }
    }
}
