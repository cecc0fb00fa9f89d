package dev.skein.exchange.flight;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightProducer;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.auth2.CallHeaderAuthenticator;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Where an endpoint listens, and whom it lets in.
///
/// @param token null to let in every program that can connect, which is safe only on a loopback address
/// @param tls null for plain text
public record Listener(
        InetSocketAddress address,
        @Nullable Token token,
        @Nullable Tls tls) {
    /// How much of one stream gRPC queues before the stream stops being ready.
    public static final int QUEUED_BYTES = 512 << 10;

    /// Starts a Flight server that refuses a call without the token before it reads any of the call's messages.
    /// `options` may add middleware, and `transport` may tune gRPC.
    public FlightServer serveFlight(
            BufferAllocator allocator,
            FlightProducer producer,
            Consumer<FlightServer.Builder> options,
            Consumer<NettyServerBuilder> transport) {
        Location location = Location.forGrpcInsecure(address.getAddress().getHostAddress(), address.getPort());
        FlightServer.Builder builder = FlightServer.builder(allocator, location, producer)
                .backpressureThreshold(QUEUED_BYTES)
                .headerAuthenticator(authenticator(header -> token == null || token.authorizes(header)))
                .transportHint("grpc.builderConsumer", transport.andThen(netty -> {
                    if (tls != null) {
                        netty.sslContext(tls.forFlightServer());
                    }
                }));
        options.accept(builder);
        try {
            return builder.build().start();
        } catch (IOException failure) {
            throw cannotListen(failure.getCause() == null ? failure : failure.getCause());
        }
    }

    /// `authorizes` judges the `Authorization` header, which may be missing.
    public static CallHeaderAuthenticator authenticator(Predicate<@Nullable String> authorizes) {
        return headers -> {
            if (!authorizes.test(headers.get("authorization"))) {
                throw CallStatus.UNAUTHENTICATED
                        .withDescription("NOT_ALLOWED: The token is missing or wrong")
                        .toRuntimeException();
            }
            return () -> "";
        };
    }

    public SkeinException cannotListen(Throwable cause) {
        return new SkeinException(
                ErrorCode.IO,
                "Cannot listen on %s:%d: %s".formatted(address.getHostString(), address.getPort(), cause.getMessage()));
    }
}
