package dev.skein.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.QueryInfo;
import dev.skein.coordinator.QueryRegistry;
import dev.skein.coordinator.WorkerInfo;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/// A coordinator's or a worker's figures in Prometheus's text format. Each is read when it is scraped.
final class Metrics {
    static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    Metrics(Coordinator coordinator) {
        QueryRegistry queries = coordinator.queries();
        for (var state : List.of(QueryInfo.State.FINISHED, QueryInfo.State.FAILED, QueryInfo.State.CANCELLED)) {
            FunctionCounter.builder("skein.queries", queries, counted -> (double) counted.count(state))
                    .description("Queries that have ended")
                    .tag("state", state.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
        gauge("skein.queries.running", "Queries in progress", () -> queries.count(QueryInfo.State.RUNNING));
        gauge("skein.sessions", "Open named sessions", coordinator.sessions()::size);
        gauge("skein.workers", "Live workers", () -> coordinator.workers().size());
        bindWorkers(coordinator::workers);
    }

    Metrics(Supplier<WorkerInfo> worker) {
        gauge(
                "skein.queries.running",
                "Queries in progress",
                () -> worker.get().activity().running());
        counter("skein.worker.queries", "Queries that it has taken part in", worker, WorkerInfo.Activity::queries);
        counter("skein.shuffled.bytes", "Sent to other workers", worker, WorkerInfo.Activity::shuffledBytes);
        counter("skein.shards.adopted", "Taken over from slower workers", worker, WorkerInfo.Activity::shardsAdopted);
        bindWorkers(() -> List.of(worker.get()));
    }

    private void bindWorkers(Supplier<List<WorkerInfo>> workers) {
        total("skein.memory.used.bytes", "Held by queries and the column cache", workers, WorkerInfo::memoryUsed);
        total("skein.memory.cached.bytes", "Held by the column cache", workers, WorkerInfo::memoryCached);
        total("skein.memory.limit.bytes", "The memory budget", workers, WorkerInfo::memoryLimit);
        new ProcessorMetrics().bindTo(registry);
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    byte[] scrape() {
        return registry.scrape().getBytes(UTF_8);
    }

    private void total(
            String name, String description, Supplier<List<WorkerInfo>> workers, ToLongFunction<WorkerInfo> value) {
        gauge(name, description, () -> workers.get().stream().mapToLong(value).sum());
    }

    /// The registry refers to `worker` weakly, but the gauges hold it.
    private void counter(
            String name, String description, Supplier<WorkerInfo> worker, ToLongFunction<WorkerInfo.Activity> value) {
        FunctionCounter.builder(name, worker, counted ->
                        (double) value.applyAsLong(counted.get().activity()))
                .description(description)
                .register(registry);
    }

    private void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }
}
