package dev.skein.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.QueryInfo;
import dev.skein.coordinator.QueryRegistry;
import dev.skein.coordinator.WorkerInfo;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/// The coordinator's figures in Prometheus's text format. Each is read when it is scraped.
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
        gauge(
                "skein.memory.used.bytes",
                "Memory held by queries and the column cache",
                () -> coordinator.workers().stream().mapToLong(WorkerInfo::memoryUsed).sum());
        gauge(
                "skein.memory.limit.bytes",
                "The memory budget",
                () -> coordinator.workers().stream().mapToLong(WorkerInfo::memoryLimit).sum());
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    byte[] scrape() {
        return registry.scrape().getBytes(UTF_8);
    }

    private void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }
}
