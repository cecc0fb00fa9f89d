package dev.skein.server;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Query;
import dev.skein.coordinator.Session;
import dev.skein.core.type.Field;
import dev.skein.server.format.ResultFormat;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// `POST /v1/sql`.
final class SqlRequest {
    private static final Pattern QUALITY = Pattern.compile(";\\s*q=([01](?:\\.\\d{0,3})?)");

    private SqlRequest() {}

    static void answer(Coordinator coordinator, Exchange exchange, byte[] body) {
        HttpHeaders headers = exchange.request().headers();
        ResultFormat format = negotiate(String.join(",", headers.getAll(HttpHeaderNames.ACCEPT)));
        if (format == null) {
            List<String> offered = Arrays.stream(ResultFormat.values())
                    .map(ResultFormat::mediaType)
                    .toList();
            exchange.refuse(Refusal.invalid(
                    HttpResponseStatus.NOT_ACCEPTABLE, "Accept must allow one of " + String.join(", ", offered)));
            return;
        }
        String name = headers.get("Skein-Session");
        Session session =
                name == null ? coordinator.newSession() : coordinator.sessions().get(name);
        // The query is closed first, so a client that has its answer finds the query ended and its memory free.
        try (Query query = session.query(Session.decode(body))) {
            exchange.responseHeaders().set("Skein-Query-Id", query.id());
            exchange.tie(query.cancellation());
            List<Field> columns = query.start();
            exchange.responseHeaders().setInt("Skein-Column-Count", columns.size());
            String type = format.mediaType() + (format.mediaType().startsWith("text/") ? "; charset=utf-8" : "");
            format.write(query, columns, exchange.body(type, query.cancellation()));
        } finally {
            if (name == null) {
                session.close();
            }
        }
        exchange.finishBody();
    }

    /// The format of the highest quality; of equals, one that is named, and then the first.
    static @Nullable ResultFormat negotiate(String accept) {
        if (accept.isBlank()) {
            return ResultFormat.JSON;
        }
        ResultFormat best = null;
        double bestQuality = 0;
        for (String range : accept.toLowerCase(Locale.ROOT).split(",", -1)) {
            String type = range.split(";", -1)[0].strip();
            Matcher stated = QUALITY.matcher(range);
            double quality =
                    (stated.find() ? Double.parseDouble(stated.group(1)) : 1) - (type.endsWith("*") ? 1e-4 : 0);
            for (ResultFormat format : ResultFormat.values()) {
                if (quality > bestQuality && covers(type, format.mediaType())) {
                    best = format;
                    bestQuality = quality;
                }
            }
        }
        return best;
    }

    private static boolean covers(String range, String type) {
        return range.equals(type) || range.equals("*/*") || range.equals(type.substring(0, type.indexOf('/')) + "/*");
    }
}
