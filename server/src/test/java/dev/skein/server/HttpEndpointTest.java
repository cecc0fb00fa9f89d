package dev.skein.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.QueryInfo.State;
import dev.skein.coordinator.Session;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Token;
import dev.skein.exchange.flight.Listener;
import dev.skein.server.format.ResultFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class HttpEndpointTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final String SILENT = "SELECT sum(range % 7) FROM range(9000000000000)";
    private static final String ENDLESS = "SELECT * FROM range(9000000000000)";

    private final Coordinator coordinator = new Coordinator(
            EngineOptions.parse(Map.of("memory", "64m", "cache", "0", "threads", "2")), FileAccess.under(List.of()));
    private final HttpEndpoint endpoint =
            new HttpEndpoint(coordinator, new Listener(ANY_PORT, new Token("secret"), null));
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AfterEach
    void everyQueryHasFreedItsMemory() {
        client.shutdownNow();
        endpoint.close();
        assertThat(coordinator.queries().count(State.RUNNING)).isZero();
        assertThat(coordinator.workers().getFirst().memoryUsed()).isZero();
        coordinator.close();
    }

    @Test
    void csvTellsNullFromEmptyAndQuotesWhatItMust() throws Exception {
        assertThat(sql("SELECT NULL AS a, '' AS \"b,\", 'say \"hi\"\n' AS c, 1.50 AS d", "text/csv")
                        .body())
                .isEqualTo("a,\"b,\",c,d\n,\"\",\"say \"\"hi\"\"\n\",1.50\n");
        assertThat(sql("SELECT NULL::INTEGER AS a", "text/csv").body()).isEqualTo("a\n\n");
    }

    @Test
    void jsonKeepsEveryValueExact() throws Exception {
        String select = "SELECT 9007199254740992 AS a, 9007199254740993 AS a, 1.10 AS a_1, 'nan'::DOUBLE AS n,"
                + " 0.5::DOUBLE AS d, true AS b, NULL AS z, 'ж\"\\\n' AS s";
        assertThat(sql(select, "*/*").body()).isEqualTo("""
                [
                {"a":9007199254740992,"a_2":"9007199254740993","a_1":"1.10","n":"nan","d":0.5,"b":true,"z":null,\
                "s":"ж\\"\\\\\\n"}
                ]
                """);
        assertThat(sql("SELECT {'a': [1.50, NULL], 'm': map{'k': 9007199254740993}} AS s", "application/json")
                        .body())
                .contains("{\"s\":{\"a\":[\"1.50\",null],\"m\":{\"k\":\"9007199254740993\"}}}");
        assertThat(sql("SELECT 1 WHERE false", "application/json").body()).isEqualTo("[]\n");
    }

    @Test
    void arrowStreamIsReadByArrowsOwnReader() throws Exception {
        HttpRequest request = post("SELECT range::VARCHAR AS text FROM range(50000)")
                .header("Accept", ResultFormat.ARROW.mediaType())
                .build();
        int count = 0;
        try (var allocator = new RootAllocator();
                var reader = new ArrowStreamReader(
                        client.send(request, BodyHandlers.ofInputStream()).body(), allocator)) {
            while (reader.loadNextBatch()) {
                assertThat(reader.getVectorSchemaRoot().getVector("text").getObject(0))
                        .hasToString("" + count);
                count += reader.getVectorSchemaRoot().getRowCount();
            }
        }
        assertThat(count).isEqualTo(50000);
    }

    @Test
    void acceptIsNegotiated() throws Exception {
        assertThat(SqlRequest.negotiate("*/*, text/csv")).isEqualTo(ResultFormat.CSV);
        assertThat(SqlRequest.negotiate("text/csv;q=0.2, application/json;q=0.9"))
                .isEqualTo(ResultFormat.JSON);
        assertThat(sql("SELECT 1", "image/png").statusCode()).isEqualTo(406);
    }

    @Test
    void onlyReadyAndHealthNeedNoToken() throws Exception {
        for (String path :
                List.of("/v1/sql", "/v1/queries", "/v1/workers", "/metrics", "/ready/../metrics", "/other")) {
            HttpResponse<String> response = send(request(path).setHeader("Authorization", "Bearer secre"));
            assertThat(response.statusCode()).as(path).isEqualTo(401);
            assertThat(response.body())
                    .startsWith("{\"error\":{\"code\":\"NOT_ALLOWED\"")
                    .doesNotContain("secre");
        }
        assertThat(send(HttpRequest.newBuilder(uri("/v1/workers"))).statusCode())
                .isEqualTo(401);
        assertThat(send(HttpRequest.newBuilder(uri("/ready"))).statusCode()).isEqualTo(200);
        assertThat(send(HttpRequest.newBuilder(uri("/health"))).statusCode()).isEqualTo(200);
    }

    @Test
    void withoutATokenWebPagesAreRefused() throws Exception {
        try (HttpEndpoint open = new HttpEndpoint(coordinator, new Listener(ANY_PORT, null, null))) {
            HttpRequest.Builder workers =
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + open.port() + "/v1/workers"));
            assertThat(send(workers).body()).contains("\"threads\":2");
            assertThat(send(workers.header("Origin", "null")).statusCode()).isEqualTo(403);
        }
    }

    @Test
    void sessionsKeepViewsApartUntilTheyEnd() throws Exception {
        assertThat(send(post("CREATE VIEW v AS SELECT 1").header("Skein-Session", "a b"))
                        .statusCode())
                .isEqualTo(200);
        assertThat(send(post("FROM v").header("Skein-Session", "a b")).statusCode())
                .isEqualTo(200);
        assertThat(send(post("FROM v").header("Skein-Session", "other")).statusCode())
                .isEqualTo(400);
        assertThat(send(post("FROM v")).statusCode()).isEqualTo(400);
        assertThat(send(request("/v1/sessions/a%20b").DELETE()).statusCode()).isEqualTo(204);
        assertThat(send(post("FROM v").header("Skein-Session", "a b")).statusCode())
                .isEqualTo(400);
    }

    @Test
    void earlyFailureHasAStatusAndLateFailureBreaksTheResponse() throws Exception {
        HttpResponse<String> early = sql("SELECT range::SMALLINT * 10::SMALLINT AS x FROM range(5000)", "text/csv");
        assertThat(early.statusCode()).isEqualTo(400);
        assertThat(early.body()).startsWith("{\"error\":{\"code\":\"OVERFLOW\"");
        HttpResponse<InputStream> late = client.send(
                post("SELECT range::INTEGER * 200 FROM range(11000000)").build(), BodyHandlers.ofInputStream());
        assertThat(late.statusCode()).isEqualTo(200);
        assertThatThrownBy(() -> late.body().transferTo(OutputStream.nullOutputStream()))
                .isInstanceOf(IOException.class);
        String id = late.headers().firstValue("Skein-Query-Id").orElseThrow();
        assertThat(send(request("/v1/queries/" + id)).body()).contains("\"FAILED\"", "\"OVERFLOW\"");
        assertThat(send(request("/metrics")).body()).contains("skein_queries_total{state=\"failed\"} 2");
    }

    @Test
    void deleteCancelsAQuery() throws Exception {
        var response = client.sendAsync(post(SILENT).build(), BodyHandlers.ofString());
        awaitCount(State.RUNNING);
        send(request("/v1/queries/" + coordinator.queries().list().getFirst().id())
                .DELETE());
        assertThat(response.join().body()).contains("\"CANCELLED\"");
        assertThat(send(request("/v1/queries/unknown").DELETE()).statusCode()).isEqualTo(404);
    }

    @Test
    void cancelReachesAQueryWhoseClientHasStoppedReading() throws Exception {
        var response = client.send(post(ENDLESS).build(), BodyHandlers.ofInputStream());
        coordinator
                .queries()
                .cancel(response.headers().firstValue("Skein-Query-Id").orElseThrow());
        awaitCount(State.CANCELLED);
    }

    @Test
    void vanishedClientCancelsItsQuery() throws Exception {
        try (Socket socket = new Socket(ANY_PORT.getAddress(), endpoint.port())) {
            String head = "POST /v1/sql HTTP/1.1\r\nAuthorization: Bearer secret\r\nContent-Length: " + SILENT.length();
            socket.getOutputStream().write((head + "\r\n\r\n" + SILENT).getBytes(UTF_8));
            awaitCount(State.RUNNING);
        }
        awaitCount(State.CANCELLED);
    }

    @Test
    void badRequestsGetCodedErrors() throws Exception {
        HttpResponse<String> large = send(post(" ".repeat(Session.MAX_STATEMENT_BYTES + 1)));
        assertThat(large.statusCode()).isEqualTo(413);
        assertThat(large.body()).contains("LIMIT_EXCEEDED");
        assertThat(send(request("/v1/sql").POST(BodyPublishers.ofByteArray(new byte[] {(byte) 0xFF})))
                        .body())
                .contains("INVALID_INPUT", "UTF-8");
        assertThat(send(request("/v1/sql")).statusCode()).isEqualTo(405);
        assertThat(send(request("/v2/sql")).statusCode()).isEqualTo(404);
        try (Socket socket = new Socket(ANY_PORT.getAddress(), endpoint.port())) {
            socket.getOutputStream().write("SELECT 1;\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 400 ", "INVALID_INPUT");
        }
    }

    private void awaitCount(State state) throws InterruptedException {
        while (coordinator.queries().count(state) == 0) {
            Thread.sleep(5);
        }
    }

    private HttpResponse<String> sql(String sql, String accept) throws IOException, InterruptedException {
        return send(post(sql).header("Accept", accept));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), BodyHandlers.ofString());
    }

    private HttpRequest.Builder post(String sql) {
        return request("/v1/sql").POST(BodyPublishers.ofString(sql));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(uri(path)).header("Authorization", "Bearer secret");
    }

    private URI uri(String path) {
        return URI.create("http://127.0.0.1:" + endpoint.port() + path);
    }
}
