package dev.skein.bench.results;

import dev.skein.bench.DuckDb;
import dev.skein.bench.ServerProcess;
import dev.skein.coordinator.EngineOptions;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.auth2.BearerCredentialWriter;
import org.apache.arrow.flight.grpc.CredentialCallOption;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// Reads about `rows` rows of TPC-H's lineitem from each engine in turn, and prints the median times. Every run must
/// give the same [Reading] as DuckDB's first.
public final class ResultsBenchmark {
    /// The columns of each query, from 1.
    public static final List<String> QUERIES = List.of("*", "l_orderkey, l_partkey, l_extendedprice, l_shipdate");

    /// What to time. `queries` are positions in [#QUERIES].
    public record Plan(Path data, List<Integer> queries, int rows, int warmups, int runs, EngineOptions engine) {}

    private final Plan plan;
    private final PrintStream out;
    private final Map<Integer, Reading> expected = new HashMap<>();

    public ResultsBenchmark(Plan plan, PrintStream out) {
        this.plan = plan;
        this.out = out;
    }

    /// Flight SQL from a server process, beside DuckDB's Arrow export inside this one.
    public void flight() {
        run(allocator -> {
            for (boolean streamed : List.of(true, false)) {
                try (Connection duckDb = duckDb(streamed)) {
                    for (int query : plan.queries) {
                        time(
                                name("DuckDB Arrow export", streamed),
                                query,
                                () -> Reading.ofArrowExport(duckDb, allocator, sql(query)));
                    }
                }
            }
            timeFlight(allocator);
        });
    }

    /// Both embedded drivers, reading every value.
    public void jdbc() {
        run(_ -> {
            for (boolean streamed : List.of(true, false)) {
                try (Connection duckDb = duckDb(streamed)) {
                    timeJdbc(name("DuckDB JDBC", streamed), duckDb);
                }
            }
            Properties options = new Properties();
            options.putAll(engineOptions());
            try (Connection skein = DriverManager.getConnection("jdbc:skein:", options)) {
                timeJdbc("Skein JDBC", skein);
            }
        });
    }

    private interface Rounds {
        void run(BufferAllocator allocator) throws Exception;
    }

    private void run(Rounds rounds) {
        out.printf(
                "%d threads; the median of %d runs after %d untimed%n%n",
                plan.engine.threads(), plan.runs, plan.warmups);
        out.println("| reader | columns | rows | ms |\n|---|---|---|---|");
        try (BufferAllocator allocator = new RootAllocator()) {
            rounds.run(allocator);
        } catch (SkeinException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new SkeinException(ErrorCode.IO, "The benchmark failed: " + failure, failure);
        }
    }

    private void timeFlight(BufferAllocator allocator) throws Exception {
        List<String> options = engineOptions().entrySet().stream()
                .map(option -> "--" + option.getKey() + "=" + option.getValue())
                .toList();
        try (ServerProcess server = new ServerProcess(Path.of(System.getProperty("skein.launcher")), options);
                FlightSqlClient client = new FlightSqlClient(FlightClient.builder(
                                allocator,
                                Location.forGrpcInsecure(server.address().getHost(), server.flightPort()))
                        .build())) {
            CallOption token = new CredentialCallOption(new BearerCredentialWriter(server.token()));
            for (int query : plan.queries) {
                time("Skein Flight SQL", query, () -> Reading.ofFlight(client, token, sql(query)));
            }
            server.peakResidentMegabytes()
                    .ifPresent(peak -> out.printf(
                            Locale.ROOT,
                            "%nThe server's peak resident memory was %.0f MB, with a cache of up to %d MB.%n",
                            peak,
                            plan.engine.cache() >> 20));
        }
    }

    private void timeJdbc(String reader, Connection connection) throws Exception {
        for (int query : plan.queries) {
            time(reader, query, () -> Reading.ofJdbc(connection, sql(query)));
        }
    }

    private void time(String reader, int query, Callable<Reading> read) throws Exception {
        double[] millis = new double[plan.runs];
        long rows = 0;
        for (int run = -plan.warmups; run < plan.runs; run++) {
            long before = System.nanoTime();
            Reading reading = read.call();
            millis[Math.max(0, run)] = (System.nanoTime() - before) / 1e6;
            rows = reading.rows();
            if (!expected.computeIfAbsent(query, _ -> reading).equals(reading)) {
                throw new SkeinException(
                        ErrorCode.INTERNAL, reader + " read " + reading + ", not " + expected.get(query));
            }
        }
        Arrays.sort(millis);
        double median = (millis[(plan.runs - 1) / 2] + millis[plan.runs / 2]) / 2;
        out.printf(Locale.ROOT, "| %s | %s | %,d | %.0f |%n", reader, QUERIES.get(query - 1), rows, median);
    }

    /// There is about one row for each value up to the greatest key.
    private String sql(int query) {
        return "SELECT %s FROM %s WHERE l_orderkey <= %d"
                .formatted(
                        QUERIES.get(query - 1),
                        DuckDb.literal(plan.data.resolve("lineitem.parquet").toAbsolutePath()),
                        plan.rows);
    }

    private Map<String, String> engineOptions() {
        EngineOptions engine = plan.engine;
        return Map.of(
                "data", plan.data.toString(),
                "threads", String.valueOf(engine.threads()),
                "memory", String.valueOf(engine.memory()),
                "cache", String.valueOf(engine.cache()));
    }

    private Connection duckDb(boolean streamed) throws SQLException {
        Properties options = new Properties();
        options.setProperty("jdbc_stream_results", String.valueOf(streamed));
        Connection connection = DriverManager.getConnection("jdbc:duckdb:", options);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET threads = " + plan.engine.threads());
        }
        return connection;
    }

    private static String name(String reader, boolean streamed) {
        return reader + (streamed ? ", streamed" : ", materialised");
    }
}
