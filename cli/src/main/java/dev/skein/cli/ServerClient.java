package dev.skein.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.exchange.flight.Tls;
import dev.skein.server.format.ResultFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Talks to a server's HTTP endpoint. The server's errors, and failures to reach it, become [SkeinException]s.
public final class ServerClient implements AutoCloseable {
    private static final int MAX_JSON_BYTES = 16 << 20;

    private final URI address;
    private final @Nullable String token;
    private final HttpClient http;
    private @Nullable ObjectMapper mapper;

    /// `address` comes from [#address].
    public ServerClient(URI address, @Nullable String token) {
        this(address, token, null);
    }

    /// With an `authority`, it trusts the certificates in that file in place of the JDK's.
    public ServerClient(URI address, @Nullable String token, @Nullable Path authority) {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        this.http = (authority == null ? builder : builder.sslContext(Tls.trusting(authority))).build();
        this.address = address;
        this.token = token;
    }

    /// Reads `http://HOST:PORT`, `https://…` or `HOST:PORT`.
    public static URI address(String url) {
        try {
            URI address = new URI((url.contains("://") ? url : "http://" + url).replaceFirst("/*$", "/"));
            if (address.getHost() != null
                    && address.getPort() <= 65535
                    && address.getScheme().matches("https?")) {
                return address;
            }
        } catch (URISyntaxException _) {
            // Reported below, like any other address that is of no use.
        }
        throw new UsageException("--connect must be a URL such as http://127.0.0.1:8470, not \"" + url + "\"");
    }

    /// Copies the rows, if the statement has columns, to `out`, and returns the query's id.
    public String run(String sql, ResultFormat format, @Nullable String session, OutputStream out) throws IOException {
        HttpRequest.Builder request = request("v1/sql")
                .header("Accept", format.mediaType())
                .POST(HttpRequest.BodyPublishers.ofString(sql, UTF_8));
        if (session != null) {
            request.header("Skein-Session", session);
        }
        HttpResponse<InputStream> response = send(request);
        String id = response.headers().firstValue("Skein-Query-Id").orElse("");
        boolean hasColumns = !response.headers().allValues("Skein-Column-Count").contains("0");
        try (InputStream body = response.body()) {
            byte[] buffer = new byte[ResultFormat.HELD_BYTES];
            for (int read = read(body, buffer, id); read >= 0; read = read(body, buffer, id)) {
                out.write(buffer, 0, hasColumns ? read : 0);
            }
        }
        return id;
    }

    /// The JSON at a path such as `v1/workers`.
    public JsonNode get(String path) {
        return json(send(request(path)));
    }

    /// Whether the server accepts statements.
    public boolean isReady() {
        return attempt(request("ready"));
    }

    /// Tries once: a session that is left behind expires.
    void endSession(String session) {
        attempt(request("v1/sessions/" + session).DELETE());
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private boolean attempt(HttpRequest.Builder request) {
        try {
            send(request).body().transferTo(OutputStream.nullOutputStream());
            return true;
        } catch (SkeinException | IOException _) {
            return false;
        }
    }

    /// A response that breaks off belongs to a query that failed, and the server knows why.
    private int read(InputStream body, byte[] buffer, String id) {
        try {
            return body.read(buffer);
        } catch (IOException _) {
            throw error(get("v1/queries/" + id), "The connection broke before the last row");
        }
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path));
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    private HttpResponse<InputStream> send(HttpRequest.Builder request) {
        HttpResponse<InputStream> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        } catch (IOException failure) {
            String reason = failure instanceof ConnectException ? "the connection failed" : failure.getMessage();
            throw new SkeinException(ErrorCode.IO, "No answer from " + address + ": " + reason, failure);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new SkeinException(ErrorCode.CANCELLED, "Interrupted while waiting for " + address);
        }
        if (response.statusCode() == 401) {
            throw new SkeinException(ErrorCode.NOT_ALLOWED, "The server refused the token. Set SKEIN_TOKEN to its own");
        }
        if (response.statusCode() / 100 != 2) {
            throw error(json(response), address + " answered with status " + response.statusCode());
        }
        return response;
    }

    private JsonNode json(HttpResponse<InputStream> response) {
        if (mapper == null) {
            mapper = new ObjectMapper();
        }
        try (InputStream body = response.body()) {
            return mapper.readTree(body.readNBytes(MAX_JSON_BYTES));
        } catch (IOException _) {
            return mapper.missingNode();
        }
    }

    private static SkeinException error(JsonNode body, String otherwise) {
        JsonNode error = body.path("error");
        ErrorCode code = Arrays.stream(ErrorCode.values())
                .filter(known -> known.name().equals(error.path("code").asText()))
                .findFirst()
                .orElse(ErrorCode.IO);
        return new SkeinException(code, error.path("message").asText(otherwise));
    }
}
