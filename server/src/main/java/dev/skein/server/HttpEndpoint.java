package dev.skein.server;

import dev.skein.coordinator.Coordinator;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Serves a coordinator over HTTP. One thread does all the network's work, and so sees at once when a client goes
/// away; each request in progress has a thread of its own, on which its query is planned and its rows are encoded.
public final class HttpEndpoint implements AutoCloseable {
    private static final int IDLE_CONNECTION_SECONDS = 300;
    private static final long REQUEST_STACK_BYTES = 16 << 20;

    private final EventLoopGroup network = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final ExecutorService requests = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skein-request-", 1)
            .stackSize(REQUEST_STACK_BYTES)
            .daemon()
            .factory());
    private final Channel listener;

    /// Without a `token`, every program on this machine is let in, so `address` must be a loopback address.
    public HttpEndpoint(Coordinator coordinator, InetSocketAddress address, @Nullable Token token) {
        Gate gate = new Gate(token);
        Routes routes = new Routes(coordinator);
        ChannelFuture bound = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        channel.pipeline()
                                .addLast(new IdleStateHandler(0, 0, IDLE_CONNECTION_SECONDS))
                                .addLast(new HttpServerCodec())
                                .addLast(new Connection(gate, routes, requests));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        listener = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new SkeinException(
                    ErrorCode.IO,
                    "Cannot listen on %s:%d: %s"
                            .formatted(address.getHostString(), address.getPort(), bound.cause().getMessage()));
        }
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    public void awaitClose() {
        listener.closeFuture().awaitUninterruptibly();
    }

    /// Closes every connection, which cancels its query, and waits for the requests to end.
    @Override
    public void close() {
        network.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        requests.close();
    }
}
