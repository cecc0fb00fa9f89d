package dev.skein.cluster.wire;

import dev.skein.cluster.NodeOptions;
import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import dev.skein.exchange.flight.FlightErrors;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.exchange.flight.Listener;
import dev.skein.exchange.flight.Tls;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import java.net.InetSocketAddress;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightCallHeaders;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightGrpcUtils;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.HeaderCallOption;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.Ticket;

/// An open line to one worker, shared by all queries. It is closed when its last holder lets go. Thread-safe.
public final class Connection implements AutoCloseable {
    /// Either end pings after this much silence, and hangs up if it waits twice as long for the answer.
    public static final int PING_SECONDS = 2;

    private static final int CONNECT_MILLIS = 5000;

    private final Endpoint worker;
    private final ManagedChannel channel;
    private final FlightClient client;
    private final CallOption credential;
    private final AtomicInteger holders = new AtomicInteger(1);

    public Connection(Endpoint worker, NodeOptions node, FlightMemory memory) {
        // Messages are decoded on the network's thread, which saves a hop. An address, unlike a name, is not proxied.
        NettyChannelBuilder builder = NettyChannelBuilder.forAddress(
                        new InetSocketAddress(worker.host(), worker.port()))
                .directExecutor()
                .disableRetry()
                .maxTraceEvents(0)
                .maxInboundMessageSize(Integer.MAX_VALUE)
                .flowControlWindow(2 * Listener.QUEUED_BYTES)
                .keepAliveTime(PING_SECONDS, TimeUnit.SECONDS)
                .keepAliveTimeout(2 * PING_SECONDS, TimeUnit.SECONDS)
                .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS);
        Tls tls = node.tls();
        if (tls == null) {
            builder.usePlaintext();
        } else {
            builder.sslContext(tls.forFlightClient())
                    .overrideAuthority(tls.nodeName() == null ? worker.name() : tls.nodeName());
        }
        FlightCallHeaders headers = new FlightCallHeaders();
        headers.insert("authorization", Token.BEARER + worker.bearerToken(node.secret()));
        this.worker = worker;
        this.credential = new HeaderCallOption(headers);
        this.channel = builder.build();
        this.client = FlightGrpcUtils.createFlightClient(memory.allocator(), channel);
    }

    /// Only a holder may add another.
    public Connection retain() {
        holders.incrementAndGet();
        return this;
    }

    /// Does not wait for the worker. The stream must be closed before its opener lets go of the connection.
    public ParcelReceiver open(byte[] ticket, int attempt) {
        // A call would otherwise end with the gRPC call, if any, that this thread is serving.
        Context previous = Context.ROOT.attach();
        try {
            return new ParcelReceiver(client.getStream(new Ticket(ticket), credential), worker, attempt);
        } finally {
            Context.ROOT.detach(previous);
        }
    }

    /// The answers, each of which is waited for.
    public Iterator<Result> act(String action, Message request) {
        return client.doAction(new Action(action, Frame.encode(request)), credential);
    }

    /// Returns once the worker has stored the page.
    public void supply(byte[] tablePage) {
        try {
            client.doAction(new Action(Message.SUPPLY, tablePage), credential).forEachRemaining(_ -> {});
        } catch (FlightRuntimeException failure) {
            SkeinException sent = FlightErrors.fromFlight(failure);
            throw sent != null ? sent : ParcelReceiver.lost(worker, "the connection to it broke");
        }
    }

    /// Fails every call, now and later.
    public void abort() {
        channel.shutdownNow();
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            abort();
            try {
                client.close();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
