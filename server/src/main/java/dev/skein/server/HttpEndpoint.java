package dev.skein.server;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.exchange.flight.Listener;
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
import io.netty.handler.ssl.SslContext;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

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

    public HttpEndpoint(Coordinator coordinator, Listener where) {
        this(new Routes(coordinator), where);
    }

    /// Serves only a worker's `/ready`, `/health` and `/metrics`.
    public HttpEndpoint(Supplier<WorkerInfo> worker, BooleanSupplier isReady, Listener where) {
        this(new Routes(worker, isReady), where);
    }

    private HttpEndpoint(Routes routes, Listener where) {
        Gate gate = new Gate(where.token());
        SslContext tls = where.tls() == null ? null : where.tls().forHttpServer();
        ChannelFuture bound = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                        }
                        channel.pipeline()
                                .addLast(new IdleStateHandler(0, 0, IDLE_CONNECTION_SECONDS))
                                .addLast(new HttpServerCodec())
                                .addLast(new Connection(gate, routes, requests));
                    }
                })
                .bind(where.address())
                .awaitUninterruptibly();
        listener = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw where.cannotListen(bound.cause());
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
