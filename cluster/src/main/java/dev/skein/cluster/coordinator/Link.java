package dev.skein.cluster.coordinator;

import dev.skein.cluster.Log;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.core.SkeinException;
import dev.skein.exchange.flight.FlightMemory;
import java.time.Duration;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.jspecify.annotations.Nullable;

/// Attaches to one listed worker, and again whenever that breaks, until the worker leaves or is struck off the list.
final class Link {
    private static final Duration RETRY = Duration.ofSeconds(1);

    private final Endpoint worker;
    private final NodeOptions node;
    private final FlightMemory memory;
    private @Nullable Attachment attachment;
    private boolean closed;

    Link(Endpoint worker, NodeOptions node, FlightMemory memory) {
        this.worker = worker;
        this.node = node;
        this.memory = memory;
        Thread.ofPlatform().name("skein-link-" + worker.name()).daemon().start(this::keepAttached);
    }

    synchronized @Nullable Attachment attachment() {
        return attachment;
    }

    private void keepAttached() {
        boolean complained = false;
        do {
            try (Connection connection = new Connection(worker, node, memory)) {
                Attachment attempt = new Attachment(worker, connection);
                if (!adopt(attempt)) {
                    return;
                }
                try {
                    attempt.listen(node);
                    return;
                } finally {
                    complained = attempt.lose("the connection to it broke") || complained;
                }
            } catch (RuntimeException failure) {
                if (!complained && !isClosed()) {
                    Log.warn("Worker %s gets no work: %s".formatted(worker.name(), describe(failure)));
                }
                complained = true;
            }
        } while (pause());
    }

    private static String describe(Throwable failure) {
        if (failure instanceof FlightRuntimeException flight
                && flight.status().code() == FlightStatusCode.UNAUTHENTICATED) {
            return "it does not accept this cluster's token";
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return failure instanceof SkeinException coded
                ? coded.getMessage()
                : "it cannot be called (" + cause.getMessage() + "). Check its --advertise and the TLS options";
    }

    private synchronized boolean adopt(Attachment attempt) {
        attachment = attempt;
        return !closed;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private boolean pause() {
        try {
            Thread.sleep(RETRY);
        } catch (InterruptedException _) {
            return false;
        }
        return !isClosed();
    }

    /// Fails the queries that run on the worker.
    synchronized void close(String why) {
        closed = true;
        if (attachment != null) {
            attachment.lose(why);
        }
    }
}
