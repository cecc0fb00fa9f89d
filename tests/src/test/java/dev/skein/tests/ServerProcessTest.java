package dev.skein.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skein.bench.DuckDb;
import dev.skein.bench.ServerProcess;
import dev.skein.cli.ServerClient;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.server.format.ResultFormat;
import dev.skein.tests.Launcher.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// A real server, and real clients of it.
@Timeout(120)
class ServerProcessTest {
    @TempDir
    static Path folder;

    private static Path data;
    private static DuckDb duckDb;
    private static ServerProcess server;

    @BeforeAll
    static void start() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
        duckDb = new DuckDb(1);
        server = new ServerProcess(Launcher.PATH, List.of("--data=" + data, "--memory=256m"));
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        duckDb.close();
    }

    @Test
    void replacedFileIsNeverAnsweredFromTheCache() throws IOException {
        Path table = write("SELECT 1 AS x FROM range(5000)", data.resolve("replaced.parquet"));
        assertThat(csv("SELECT sum(x) AS total FROM replaced")).isEqualTo("total\n5000\n");
        Path other = write("SELECT 2 AS x FROM range(5000)", folder.resolve("other.parquet"));
        assertThat(other).hasSize(Files.size(table));
        FileTime modified = Files.getLastModifiedTime(table);
        Files.move(Files.setLastModifiedTime(other, modified), table, StandardCopyOption.ATOMIC_MOVE);
        assertThat(csv("SELECT sum(x) AS total FROM replaced")).isEqualTo("total\n10000\n");
        Files.write(table, Files.readAllBytes(write("SELECT 3 AS x FROM range(5000)", other)));
        assertThat(csv("SELECT sum(x) AS total FROM replaced")).isEqualTo("total\n15000\n");
        Files.delete(table);
        assertFails("SELECT sum(x) FROM replaced", ErrorCode.BINDER, "replaced");
    }

    @Test
    void badInputGetsAClearErrorAndHarmsNothing() throws IOException {
        byte[] whole = Files.readAllBytes(write("SELECT 1 AS amount", data.resolve("good.parquet")));
        Files.write(data.resolve("cut.parquet"), Arrays.copyOf(whole, whole.length - 9));
        Files.writeString(data.resolve("text.parquet"), "This is not a Parquet file at all.");
        assertFails("SELECT * FROM cut", ErrorCode.IO, "cut.parquet");
        assertFails("SELECT * FROM text", ErrorCode.IO, "text.parquet");
        assertFails("SELECT * FROM '" + data + "/gone.parquet'", ErrorCode.IO, "gone.parquet");
        assertFails("SELECT 1\nFROM good WHERE WHERE", ErrorCode.SYNTAX, "line 2, column 17");
        assertFails("SELECT amuont FROM good", ErrorCode.BINDER, "amount");
        assertFails("SELECT * FROM goood", ErrorCode.BINDER, "\"good\"");
        assertFails("SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000), ErrorCode.LIMIT_EXCEEDED, "nest");
        assertFails("SELECT count(DISTINCT range) FROM range(2000000000)", ErrorCode.OUT_OF_MEMORY, "--memory");
        assertThat(csv("SELECT * FROM good")).isEqualTo("amount\n1\n");
    }

    @Test
    void filesOutsideTheDataFolderAreRefused() throws IOException {
        Path secret = write("SELECT 1 AS x", folder.resolve("secret.parquet"));
        assertFails("SELECT * FROM '" + secret + "'", ErrorCode.NOT_ALLOWED, "--allow-read");
    }

    @Test
    void wrongTokenGetsNothing() {
        try (ServerClient stranger = new ServerClient(server.address(), "wrong")) {
            assertThatThrownBy(() -> stranger.get("v1/queries")).hasMessageContaining("refused the token");
        }
    }

    @Test
    void remoteScriptKeepsItsSessionAndItsLineNumbers() throws IOException {
        Outcome outcome = Launcher.run(
                Map.of("SKEIN_TOKEN", server.token()),
                "sql",
                "--connect=" + server.address(),
                "--format=json",
                "CREATE VIEW v AS SELECT 1 AS x;\nSELECT * FROM v;\nSELECT y FROM v");
        assertThat(outcome.out()).isEqualTo("[\n{\"x\":1}\n]\n");
        assertThat(outcome.err()).startsWith("BINDER: ").contains("line 3, column 8");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void failureAfterTheFirstRowsReachesTheClient() {
        assertFails("SELECT range::INTEGER * 1000 FROM range(3000000)", ErrorCode.OVERFLOW, "");
    }

    @Test
    void stoppingTheClientCancelsItsQuery() throws IOException, InterruptedException {
        String endless = "SELECT sum(range % 7) FROM range(9000000000000)";
        Process client = Launcher.command(
                        Launcher.PATH,
                        Map.of("SKEIN_TOKEN", server.token()),
                        "sql",
                        "--connect=" + server.address(),
                        endless)
                .start();
        try {
            awaitState(endless, "RUNNING");
        } finally {
            client.destroyForcibly();
        }
        awaitState(endless, "CANCELLED");
    }

    @Test
    void generatedTokenIsPrivateAndNeverPrinted() throws IOException {
        Map<String, String> home = Map.of("SKEIN_HOME", folder.resolve("home").toString());
        Process second = Launcher.command(Launcher.PATH, home, "server", "--http-port=0", "--flight-port=0")
                .start();
        try {
            String greeting = second.errorReader().readLine()
                    + second.errorReader().readLine()
                    + second.errorReader().readLine();
            Path token = folder.resolve("home/token");
            assertThat(greeting).doesNotContain(Files.readString(token).strip());
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(token)))
                    .isEqualTo("rw-------");
            Matcher url = Pattern.compile("--connect (\\S+)").matcher(greeting);
            assertThat(url.find()).isTrue();
            assertThat(Launcher.run(home, "sql", "--connect", url.group(1), "--format=csv", "SELECT 42 AS x"))
                    .isEqualTo(new Outcome(0, "x\n42\n", ""));
        } finally {
            second.destroyForcibly();
        }
    }

    private static void awaitState(String sql, String state) throws InterruptedException {
        while (!state(sql).equals(Optional.of(state))) {
            Thread.sleep(20);
        }
    }

    private static Optional<String> state(String sql) {
        return server.client()
                .get("v1/queries")
                .valueStream()
                .filter(query -> query.path("sql").asText().equals(sql))
                .map(query -> query.path("state"))
                .map(JsonNode::asText)
                .findFirst();
    }

    private static Path write(String query, Path file) {
        duckDb.execute("COPY (" + query + ") TO " + DuckDb.literal(file));
        return file;
    }

    private static String csv(String sql) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        server.client().run(sql, ResultFormat.CSV, null, out);
        return out.toString(UTF_8);
    }

    private static void assertFails(String sql, ErrorCode code, String part) {
        assertThatThrownBy(() -> csv(sql)).isInstanceOfSatisfying(SkeinException.class, failure -> {
            assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
            assertThat(failure.getMessage()).containsIgnoringCase(part);
        });
    }
}
