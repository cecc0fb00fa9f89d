package dev.skein.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A command that is wrongly accepted may run for ever, and the timeout then fails its test.
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MainTest {
    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private String input = "";

    @Test
    void tableAlignsNumbersAndEscapesControlCharacters() {
        assertThat(run("sql", "FROM (VALUES (1, '日本', 'a\tb'), (100, NULL, 'c')) t(n, word, other)"))
                .isEqualTo(new Outcome(0, """
                          n │ word │ other
                        ────┼──────┼──────
                          1 │ 日本 │ a\\tb
                        100 │ NULL │ c
                        (2 rows)
                        """, ""));
    }

    @Test
    void statementsComeFromAnArgumentAFileOrStandardInput() throws IOException {
        input = "-- A comment comes first\nCREATE VIEW v AS SELECT '${HOME};' AS x; FROM v; SELECT 2 AS y;";
        Outcome expected = new Outcome(0, "{\"x\":\"${HOME};\"}\n{\"y\":2}\n", "");
        Path file = Files.writeString(folder.resolve("script.sql"), "\uFEFF" + input);
        assertThat(run("sql", "--format", "jsonl")).isEqualTo(expected);
        assertThat(run("sql", "--format", "jsonl", input)).isEqualTo(expected);
        assertThat(run("sql", "--format", "jsonl", "-f", file.toString())).isEqualTo(expected);
    }

    @Test
    void scriptStopsAtItsFirstFailure() {
        Outcome outcome = run("sql", "--format=csv", "SELECT 1 AS a; SELECT 'x'::INTEGER AS b; SELECT 3 AS c");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEqualTo("a\n1\n");
        assertThat(outcome.err()).startsWith("CONVERSION: ");
    }

    @Test
    void argumentBeatsVariableBeatsConfigKey() throws IOException {
        String config = Files.writeString(folder.resolve("conf"), "format = csv\nhttp-port = 1\n")
                .toString();
        environment.put("SKEIN_SERVICE_HOST", "ignored");
        assertThat(run("sql", "--config", config, "SELECT 1 AS a").out()).isEqualTo("a\n1\n");
        environment.put("SKEIN_FORMAT", "jsonl");
        assertThat(run("sql", "--config", config, "SELECT 1 AS a").out()).isEqualTo("{\"a\":1}\n");
        assertThat(run("sql", "--config", config, "--format=json", "SELECT 1 AS a")
                        .out())
                .startsWith("[");
        Files.writeString(Path.of(config), "formt = csv\n");
        assertThat(run("sql", "--config", config, "SELECT 1").err()).contains("Unknown key \"formt\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sequel                                  | Unknown command
            shell                                   | not supported in this version
            sql --spill-dir here                    | do not spill
            sql --format xml                        | --format must be
            sql --memory much                       | --memory must be a size
            sql --threads                           | --threads
            sql --data no-such-folder               | must be a folder
            sql -f no-such-file                     | does not exist
            sql SELECT 1                            | Unexpected argument
            sql --connect ftp://127.0.0.1           | must be a URL
            sql --connect 127.0.0.1:0 --threads 2   | cannot go with --connect
            server --http-port 70000                | 0 to 65535
            server --bind 0.0.0.0                   | --plaintext
            server --bind 0.0.0.0 --plaintext --no-auth | only on a loopback address
            server --tls-cert pom.xml               | needs both
            server --tls-cert pom.xml --tls-key pom.xml | Cannot set up TLS from pom.xml
            coordinator --bind 0.0.0.0              | --plaintext
            coordinator --join 127.0.0.1:1          | Unknown option --join
            worker                                  | needs --join HOST:PORT
            worker --join 127.0.0.1                 | needs --join HOST:PORT
            worker --join 127.0.0.1:1 --log loud    | --log must be
            """)
    void wrongUsageExitsWithTwo(String words, String message) {
        Outcome outcome = run(words.split(" ", -1));
        assertThat(outcome.err()).contains(message).hasLineCount(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(2);
    }

    @Test
    void helpDescribesTheOptions() {
        assertThat(run("server", "--help").out()).contains("--flight-port", "Flight SQL", "60% of");
    }

    private Outcome run(String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        int status = Main.run(
                List.of(words),
                new Arguments.Surroundings(environment, in, out, new PrintStream(err, true, UTF_8), false));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
