package dev.skein.server;

import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.NO_CONTENT;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.URLDecoder;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Answers each request that the [Gate] has let in.
final class Routes {
    private static final String QUERY = "/v1/queries/";
    private static final String SESSION = "/v1/sessions/";

    private final @Nullable Coordinator served;
    private final BooleanSupplier isReady;
    private final Supplier<Metrics> newMetrics;
    private @Nullable Metrics metrics;

    Routes(Coordinator coordinator) {
        this.served = coordinator;
        this.isReady = () -> true;
        this.newMetrics = () -> new Metrics(coordinator);
    }

    /// A worker tells only how it is.
    Routes(Supplier<WorkerInfo> worker, BooleanSupplier isReady) {
        this.served = null;
        this.isReady = isReady;
        this.newMetrics = () -> new Metrics(worker);
    }

    void handle(Exchange exchange, byte[] body) {
        try {
            route(exchange, body);
        } catch (RejectedExecutionException _) {
            // The endpoint is closing, and has closed this connection.
        } catch (RuntimeException | Error failure) {
            SkeinException coded = SkeinException.from(failure);
            if (coded.code() == ErrorCode.INTERNAL) {
                String query = exchange.responseHeaders().get("Skein-Query-Id", "none");
                System.getLogger("dev.skein").log(System.Logger.Level.ERROR, "query=" + query + " met a bug", coded);
            }
            exchange.refuse(Refusal.of(coded));
        }
    }

    private void route(Exchange exchange, byte[] body) {
        String path = new QueryStringDecoder(exchange.request().uri()).rawPath();
        Map<String, Runnable> actions = actions(path, exchange, body);
        String method = exchange.request().method().name();
        Runnable action = actions.get(method.equals("HEAD") ? "GET" : method);
        if (action != null) {
            action.run();
        } else if (actions.isEmpty()) {
            String hint = served == null ? "This is a worker" : "POST statements to /v1/sql";
            exchange.refuse(Refusal.invalid(NOT_FOUND, "There is nothing at " + path + ". " + hint));
        } else {
            String allowed = String.join(", ", new TreeSet<>(actions.keySet()));
            exchange.responseHeaders().set(HttpHeaderNames.ALLOW, allowed);
            exchange.refuse(Refusal.invalid(METHOD_NOT_ALLOWED, path + " takes only " + allowed));
        }
    }

    /// What each method does at a path.
    private Map<String, Runnable> actions(String path, Exchange exchange, byte[] body) {
        return switch (path) {
            case "/health" -> Map.of("GET", () -> state(exchange, true));
            case "/ready" -> Map.of("GET", () -> state(exchange, isReady.getAsBoolean()));
            case "/metrics" ->
                Map.of(
                        "GET",
                        () -> exchange.send(OK, Metrics.MEDIA_TYPE, metrics().scrape()));
            default -> served == null ? Map.of() : actions(served, path, exchange, body);
        };
    }

    private static Map<String, Runnable> actions(Coordinator coordinator, String path, Exchange exchange, byte[] body) {
        if (path.startsWith(QUERY)) {
            String id = decode(path.substring(QUERY.length()));
            return Map.of("GET", () -> showQuery(coordinator, exchange, id), "DELETE", () -> {
                coordinator.queries().cancel(id);
                showQuery(coordinator, exchange, id);
            });
        }
        if (path.startsWith(SESSION)) {
            return Map.of("DELETE", () -> {
                coordinator.sessions().end(decode(path.substring(SESSION.length())));
                exchange.send(NO_CONTENT, new byte[0]);
            });
        }
        return switch (path) {
            case "/v1/sql" -> Map.of("POST", () -> SqlRequest.answer(coordinator, exchange, body));
            case "/v1/queries" ->
                Map.of(
                        "GET",
                        () -> json(
                                exchange,
                                JsonBodies.queries(coordinator.queries().list())));
            case "/v1/workers" -> Map.of("GET", () -> json(exchange, JsonBodies.workers(coordinator.workers())));
            default -> Map.of();
        };
    }

    private static void state(Exchange exchange, boolean good) {
        exchange.send(good ? OK : SERVICE_UNAVAILABLE, "text/plain", (good ? "ok\n" : "not ready\n").getBytes(UTF_8));
    }

    private static void showQuery(Coordinator coordinator, Exchange exchange, String id) {
        coordinator
                .queries()
                .find(id)
                .ifPresentOrElse(
                        query -> json(exchange, JsonBodies.query(query)),
                        () -> exchange.refuse(Refusal.invalid(NOT_FOUND, "No recent query has the id " + id)));
    }

    /// Made at the first scrape, so that Micrometer adds nothing to start-up.
    private synchronized Metrics metrics() {
        if (metrics == null) {
            metrics = newMetrics.get();
        }
        return metrics;
    }

    private static void json(Exchange exchange, byte[] body) {
        exchange.send(OK, JsonBodies.MEDIA_TYPE, body);
    }

    /// A header's bytes arrive as Latin-1, so a name in a path is decoded the same way to equal it.
    private static String decode(String segment) {
        try {
            return URLDecoder.decode(segment.replace("+", "%2B"), ISO_8859_1);
        } catch (IllegalArgumentException _) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "The path has a malformed escape");
        }
    }
}
