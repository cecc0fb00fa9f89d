package dev.skein.cluster.wire;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.ErrorCode;
import dev.skein.operators.ExecutionOptions;
import dev.skein.worker.WorkerReport;
import java.util.List;

/// A control message. [Hello] and [Welcome] keep their fields in every version, so that any two nodes can find out
/// that they differ.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
public sealed interface Message {
    /// The Flight action by which a coordinator challenges a worker. It stays open, and carries the worker's notices.
    String ATTACH = "skein.attach";

    /// The Flight action by which a coordinator hands over a [TablePage].
    String SUPPLY = "skein.supply";

    /// `table` identifies a version of a table that the run reads from memory.
    record Supply(String run, String table) implements Message {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Hello(String version, String challenge) implements Message {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Welcome(String version, String proof) implements Message {}

    /// A notice, sent at once and then twice a second.
    record Status(WorkerInfo worker) implements Message {}

    /// A notice: the worker takes no new queries, and waits for the coordinator to detach.
    record Leaving() implements Message {}

    /// A notice. It does not follow the run's rows, because the coordinator may be waiting for another worker's.
    record Failed(String run, ErrorCode code, String message) implements Message {}

    /// A ticket, followed by the task graph. Its stream has the worker's share of the result and then a [Finished].
    /// The worker holds all that the run needs until the coordinator cancels that stream.
    ///
    /// @param run differs for each graph that is started, and begins with the query's id
    record Start(
            String query, String run, int attempt, List<Endpoint> workers, boolean tinyShards, ExecutionOptions options)
            implements Message {}

    /// A ticket. Its stream has all that the worker sends to the worker at position `peer`.
    record Pull(String run, int peer) implements Message {}

    record Finished(WorkerReport report) implements Message {}
}
