package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.SkeinProcess;
import dev.skein.cli.ServerClient;
import dev.skein.server.format.ResultFormat;
import dev.skein.tests.Launcher.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    @TempDir
    Path folder;

    @Test
    void runsThroughALinkFromAnotherFolderInAnyLocale() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("with space"));
        Path link = Files.createSymbolicLink(elsewhere.resolve("skein"), Launcher.PATH);
        // The shell reads the argument from a file, since this JVM's own locale may be unable to pass it on.
        Files.writeString(elsewhere.resolve("query.sql"), "SELECT 'ж' AS é");
        ProcessBuilder command = Launcher.command(
                Path.of("sh"), Map.of("LC_ALL", "C"), "-c", "\"$0\" sql --format csv \"$(cat query.sql)\"", "" + link);
        assertThat(Launcher.run(command.directory(elsewhere.toFile()))).isEqualTo(new Outcome(0, "é\nж\n", ""));
    }

    @Test
    void exitStatusTellsAFailedStatementFromWrongUsage() throws IOException {
        Outcome failed = Launcher.run(Map.of(), "sql", "SELECT * FROM 'missing.parquet'");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).startsWith("IO: ").contains("missing.parquet").doesNotContain("\tat ");
        assertThat(Launcher.run(Map.of(), "sql", "--nonsense"))
                .isEqualTo(new Outcome(2, "", "skein: Unknown option --nonsense\n"));
    }

    @Test
    void onlyAClustersRolesLoadHazelcast() throws IOException {
        Map<String, String> logClasses = Map.of("SKEIN_JAVA_OPTS", "-Xlog:class+load", "SKEIN_TOKEN", "secret");
        assertThat(Launcher.run(logClasses, "sql", "SELECT 1").out())
                .contains("dev.skein.coordinator.Dispatcher")
                .doesNotContain("com.hazelcast", "io.grpc");
        try (SkeinProcess server = new SkeinProcess(Launcher.PATH, List.of("server", "--flight-port=0"), logClasses);
                ServerClient client = new ServerClient(server.address(), "secret")) {
            client.run("SELECT 1", ResultFormat.CSV, null, OutputStream.nullOutputStream());
            server.awaitSaying(Pattern.compile("CsvWriter"));
            assertThat(server.said()).doesNotContain("com.hazelcast");
        }
    }

    @Test
    void heapFollowsTheMemoryOptionFromEachSource() throws IOException {
        Path config = Files.writeString(folder.resolve("skein.conf"), "memory = 1g\n");
        Map<String, String> printFlags = Map.of("SKEIN_JAVA_OPTS", "-XX:+PrintCommandLineFlags");
        Map<String, String> withVariable =
                Map.of("SKEIN_JAVA_OPTS", "-XX:+PrintCommandLineFlags", "SKEIN_MEMORY", "2g");
        assertThat(Launcher.run(printFlags, "--help", "--config", "" + config).out())
                .contains(heap(256));
        assertThat(Launcher.run(withVariable, "--help", "--config", "" + config).out())
                .contains(heap(384));
        assertThat(Launcher.run(withVariable, "--help", "--memory=512MB").out()).contains(heap(192));
    }

    @Test
    void demoMakesItsDataAndQueriesIt() throws IOException {
        Outcome demo = Launcher.run(Map.of("SKEIN_HOME", folder.toString()), "demo");
        assertThat(demo.err()).isEmpty();
        assertThat(demo.status()).isZero();
        assertThat(demo.out()).contains("TRUCK", "(7 rows)", "(5 rows)");
        assertThat(folder.resolve("demo/lineitem.parquet")).isRegularFile();
    }

    @Test
    void whatShipsHasNoDuckDbOrHadoop() throws IOException {
        Launcher.run(Map.of(), "--version");
        assertThat(Launcher.PATH.resolveSibling("target/launcher/cli.libraries"))
                .content()
                .contains("calcite-core")
                .doesNotContain("/org/duckdb/", "/org/apache/hadoop/");
    }

    private static String heap(long megabytes) {
        return "-XX:MaxHeapSize=" + (megabytes << 20) + " ";
    }
}
