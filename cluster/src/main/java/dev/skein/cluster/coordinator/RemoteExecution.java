package dev.skein.cluster.coordinator;

import static java.util.Objects.requireNonNull;

import dev.skein.cluster.Log;
import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.cluster.wire.ParcelReceiver;
import dev.skein.cluster.wire.TablePage;
import dev.skein.coordinator.RemoteWorkers;
import dev.skein.core.Cancellation;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.shuffle.OrderedMerge;
import dev.skein.exchange.shuffle.Parcel;
import dev.skein.exchange.spool.Page;
import dev.skein.worker.Execution;
import dev.skein.worker.WorkerReport;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A query that runs on remote workers. It costs one call to each, which starts the worker's part, brings back its
/// share of the result, and frees it by being cancelled.
final class RemoteExecution implements Execution {
    private final Message.Start start;
    private final MemoryAccount account;
    private final Cancellation stop = new Cancellation();
    private final List<Share> shares = new ArrayList<>();
    private final OrderedMerge merge;
    private boolean complete;
    private boolean closed;

    RemoteExecution(Message.Start start, MemoryAccount account) {
        this.start = start;
        this.account = account;
        this.merge = new OrderedMerge(shares, account);
    }

    /// False, with nothing sent, if one of the workers no longer takes queries.
    boolean start(List<Attachment> team, byte[] ticket, Cancellation cancellation) {
        for (Attachment attachment : team) {
            Connection connection = attachment.begin(start.run(), stop);
            if (connection == null) {
                return false;
            }
            shares.add(new Share(attachment, connection));
        }
        for (Share share : shares) {
            ParcelReceiver stream = share.connection.open(ticket, start.attempt());
            share.stream = stream;
            stop.onCancel(stream::cancel);
        }
        cancellation.onCancel(() -> stop.cancel(requireNonNull(cancellation.reason())));
        Log.info(() -> "query=%s started on %s"
                .formatted(
                        start.query(),
                        start.workers().stream().map(Endpoint::name).toList()));
        return true;
    }

    /// Sends each worker the columns that it needs of the tables that only this process holds. Any worker may scan any
    /// block, so each gets them all.
    void supply(RemoteWorkers.Job job) {
        Map<TableSpec, BitSet> tables = job.graph().columnsInMemory();
        tables.forEach((table, columns) -> {
            for (Page whole : job.pages().apply(table)) {
                try (Page page = whole.keeping(columns, account)) {
                    send(TablePage.encode(new Message.Supply(start.run(), table.held()), page));
                }
            }
        });
        if (!tables.isEmpty()) {
            send(TablePage.encode(new Message.Supply(start.run(), ""), null));
        }
    }

    private void send(byte[] tablePage) {
        for (Share share : shares) {
            stop.check();
            try {
                share.connection.supply(tablePage);
            } catch (SkeinException failure) {
                stop.cancel(failure);
                throw requireNonNull(stop.reason());
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        if (complete) {
            return null;
        }
        try {
            stop.check();
            Batch batch = merge.next();
            complete = batch == null;
            return batch;
        } catch (RuntimeException failure) {
            // A stream that was cancelled looks broken, so an earlier reason is the true one.
            stop.cancel(SkeinException.from(failure));
            throw requireNonNull(stop.reason());
        }
    }

    @Override
    public Map<Integer, OperatorProfile> profile() {
        Map<Integer, OperatorProfile> total = new HashMap<>();
        reports()
                .forEach(report ->
                        report.operators().forEach((id, part) -> total.merge(id, part, OperatorProfile::plus)));
        return total;
    }

    @Override
    public List<WorkerReport> reports() {
        return shares.stream().flatMap(share -> Stream.ofNullable(share.report)).toList();
    }

    /// Does not wait for the workers, which free their parts as soon as they hear of it.
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        SkeinException failure = stop.reason();
        if (complete) {
            Log.info(() -> "query=" + start.query() + " finished");
        } else if (failure != null) {
            Log.failure(start.query(), failure);
        }
        merge.close();
        shares.forEach(Share::close);
    }

    private final class Share implements OrderedMerge.Share {
        private final Attachment attachment;
        private final Connection connection;
        private @Nullable ParcelReceiver stream;
        private @Nullable WorkerReport report;

        Share(Attachment attachment, Connection connection) {
            this.attachment = attachment;
            this.connection = connection;
        }

        /// Only the worker's report ends a share, so a stream that is cut short never passes for a whole one.
        @Override
        public @Nullable Parcel next() {
            Parcel parcel = requireNonNull(stream).next();
            if (parcel == null) {
                throw ParcelReceiver.lost(attachment.worker(), "it was stopped");
            }
            if (parcel.kind() == Parcel.Kind.PAGE) {
                return parcel;
            }
            report = Frame.decode(parcel.header(), Message.Finished.class).report();
            return null;
        }

        void close() {
            try (connection) {
                if (stream != null) {
                    stream.close();
                }
            } finally {
                attachment.end(start.run());
            }
        }
    }
}
