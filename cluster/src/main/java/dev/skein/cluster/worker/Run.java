package dev.skein.cluster.worker;

import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.cluster.wire.ParcelReceiver;
import dev.skein.cluster.wire.ParcelSender;
import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.exchange.shuffle.Outbox;
import dev.skein.exchange.shuffle.Parcel;
import dev.skein.worker.Fragment;
import dev.skein.worker.WorkerReport;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/// One fragment, and the streams that join it to the coordinator and to its peers. Each stream has its own thread.
final class Run implements AutoCloseable {
    private final Message.Start start;
    private final Fragment fragment;
    private final Cancellation cancellation;
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    Run(Message.Start start, Fragment fragment, Cancellation cancellation) {
        this.start = start;
        this.fragment = fragment;
        this.cancellation = cancellation;
    }

    Mesh mesh() {
        return fragment.mesh();
    }

    void pullFromPeers(Peers peers, Executor threads) {
        byte[] ticket =
                Frame.encode(new Message.Pull(start.run(), mesh().members().self()));
        for (int position = 0; position < start.workers().size(); position++) {
            int peer = position;
            if (peer != mesh().members().self()) {
                threads.execute(() -> {
                    try {
                        pull(peer, ticket, peers);
                    } catch (RuntimeException | Error failure) {
                        cancellation.cancel(SkeinException.from(failure));
                    }
                });
            }
        }
    }

    private void pull(int peer, byte[] ticket, Peers peers) {
        Endpoint endpoint = start.workers().get(peer);
        try (Connection connection = peers.connect(endpoint);
                ParcelReceiver stream = connection.open(ticket, start.attempt())) {
            var _ = released.thenRun(stream::cancel);
            try {
                for (Parcel parcel = stream.next(); parcel != null; parcel = stream.next()) {
                    mesh().deliver(peer, parcel);
                }
            } catch (SkeinException failure) {
                if (failure.code() == ErrorCode.WORKER_LOST && !released.isDone()) {
                    peers.forget(endpoint, connection);
                }
                throw failure;
            }
        }
    }

    void supply(int peer, ParcelSender stream) throws InterruptedException {
        if (peer < 0 || peer >= start.workers().size()) {
            throw Frame.malformed(null);
        }
        Outbox outbox = mesh().outbox(peer);
        while (outbox.take(parcel -> stream.add(parcel, start.attempt()))) {
            stream.flush();
        }
    }

    void sendResult(String name, ParcelSender stream) throws InterruptedException {
        for (Parcel parcel = fragment.nextParcel(); parcel != null; parcel = fragment.nextParcel()) {
            stream.add(parcel, start.attempt());
            if (stream.isFull() || !fragment.isReady()) {
                stream.flush();
            }
        }
        WorkerReport report = new WorkerReport(
                name,
                start.options().profile() ? fragment.profile() : Map.of(),
                mesh().traffic(),
                mesh().shardsAdopted());
        byte[] finished = Frame.encode(new Message.Finished(report));
        stream.add(new Parcel(Parcel.Kind.END, 0, 0, finished, MemorySegment.NULL), start.attempt());
        stream.flush();
    }

    /// The coordinator has ended the query, or has vanished. If it is still there, it must not wait for this worker.
    void release() {
        stop(new SkeinException(ErrorCode.CANCELLED, "The coordinator ended the query"));
    }

    void stop(SkeinException why) {
        cancellation.cancel(why);
        released.complete(true);
    }

    void awaitRelease() {
        released.join();
    }

    @Override
    public void close() {
        release();
        fragment.close();
    }
}
