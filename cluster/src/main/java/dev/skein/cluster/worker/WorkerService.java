package dev.skein.cluster.worker;

import static java.util.Objects.requireNonNull;

import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.cluster.wire.ParcelSender;
import dev.skein.cluster.wire.TablePage;
import dev.skein.core.Token;
import dev.skein.exchange.flight.FlightErrors;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.exchange.flight.Listener;
import dev.skein.exchange.flight.Tls;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.Ticket;
import org.jspecify.annotations.Nullable;

/// A worker's Flight calls. They arrive on the network's thread, and each is handed to a thread of its own.
final class WorkerService extends NoOpFlightProducer {
    private record Parts(Token token, Attachments attachments, Runs runs) {}

    private final Executor threads;
    private final FlightMemory memory;
    private volatile @Nullable Parts parts;

    WorkerService(Executor threads, FlightMemory memory) {
        this.threads = threads;
        this.memory = memory;
    }

    /// Every call is refused until [#open], because the token depends on the port.
    FlightServer listen(InetSocketAddress address, @Nullable Tls tls) {
        return new Listener(address, null, tls)
                .serveFlight(
                        memory.allocator(),
                        this,
                        flight -> flight.headerAuthenticator(Listener.authenticator(this::authorizes)),
                        grpc -> grpc.directExecutor()
                                .keepAliveTime(Connection.PING_SECONDS, TimeUnit.SECONDS)
                                .keepAliveTimeout(2 * Connection.PING_SECONDS, TimeUnit.SECONDS)
                                .permitKeepAliveTime(1, TimeUnit.SECONDS)
                                .permitKeepAliveWithoutCalls(true));
    }

    void open(Token token, Attachments attachments, Runs runs) {
        parts = new Parts(token, attachments, runs);
    }

    private boolean authorizes(@Nullable String header) {
        Parts opened = parts;
        return opened != null && opened.token.authorizes(header);
    }

    @Override
    public void getStream(CallContext context, Ticket ticket, ServerStreamListener stream) {
        ParcelSender sender = new ParcelSender(stream, memory);
        Runs runs = requireNonNull(parts).runs;
        execute(() -> {
            try (sender) {
                Frame frame = Frame.decode(ticket.getBytes());
                switch (frame.message()) {
                    case Message.Start start -> runs.run(start, frame.attachment(), sender);
                    case Message.Pull pull -> runs.supply(pull, sender);
                    default -> throw Frame.malformed(null);
                }
            } catch (InterruptedException | RuntimeException | Error failure) {
                sender.fail(failure);
                return;
            }
            sender.complete();
        });
    }

    @Override
    public void doAction(CallContext context, Action action, StreamListener<Result> results) {
        if (action.getType().equals(Message.SUPPLY)) {
            Runs runs = requireNonNull(parts).runs;
            execute(() -> {
                try {
                    runs.accept(TablePage.decode(action.getBody()));
                    results.onCompleted();
                } catch (InterruptedException | RuntimeException failure) {
                    results.onError(FlightErrors.toFlight(failure));
                }
            });
            return;
        }
        if (!action.getType().equals(Message.ATTACH)) {
            results.onError(CallStatus.UNIMPLEMENTED.toRuntimeException());
            return;
        }
        Attachments attachments = requireNonNull(parts).attachments;
        execute(() -> {
            try {
                attachments.serve(
                        Frame.decode(action.getBody(), Message.Hello.class),
                        notice -> results.onNext(new Result(Frame.encode(notice))),
                        context::isCancelled);
                results.onCompleted();
            } catch (InterruptedException | RuntimeException failure) {
                results.onError(FlightErrors.toFlight(failure));
            }
        });
    }

    private void execute(Runnable call) {
        try {
            threads.execute(call);
        } catch (RejectedExecutionException _) {
            throw CallStatus.UNAVAILABLE.toRuntimeException();
        }
    }
}
