package dev.skein.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.bench.results.ResultsBenchmark;
import dev.skein.cli.Arguments;
import dev.skein.cli.Command;
import dev.skein.cli.Option;
import dev.skein.cli.UsageException;
import dev.skein.coordinator.OptionValues;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;

/// `skein bench`.
public final class BenchCommand implements Command {
    private static final Option SCALE =
            new Option("scale", "N", "The scale factor. Default: 1. For clickbench, millions of rows. Default: 10.");
    private static final Option DATA =
            new Option("data", "DIR", "Where the tables are, or are to be made. Default: SUITE-N in SKEIN_HOME.");
    private static final Option QUERIES = new Option("queries", "LIST", "Such as 1,6. Default: all.");
    private static final Option WARMUPS =
            new Option("warmups", "N", "Untimed passes over the queries. Default: 3, and 1 from scale 5 on.");
    private static final Option RUNS =
            new Option("runs", "N", "Timed passes, of which the median counts. Default: 5, and 3 from scale 5 on.");
    private static final Option MODES =
            new Option("modes", "LIST", "Some of first, warm, cache-off, duckdb-parquet, duckdb-tables. Default: all.");
    private static final Option WORKERS = new Option(
            "workers", "N", "Runs a coordinator and N worker processes, which share the threads, memory and cache.");
    private static final Option QUERIES_FILE =
            new Option("queries-file", "FILE", "For clickbench, which needs it: ClickBench's queries.sql.");
    private static final Option SCHEMA_FILE =
            new Option("schema-file", "FILE", "For clickbench. Default: create.sql beside the queries.");
    private static final Option HITS =
            new Option("hits", "FILE", "For clickbench: the real hits.parquet. Default: synthetic rows.");
    private static final Option ROWS =
            new Option("rows", "N", "For flight and jdbc: about how many rows a result has. Default: 10000000.");
    private static final List<String> LARGE_RESULTS = List.of("flight", "jdbc");
    private static final int DEFAULT_ROWS = 10_000_000;
    private static final int MAX_WORKERS = 64;
    private static final int LARGE_SCALE = 5;

    @Override
    public String name() {
        return "bench";
    }

    @Override
    public List<String> description() {
        return List.of(
                "Checks Skein's answers to a suite against DuckDB's, and then prints the times of both.",
                "flight and jdbc time a large result from TPC-H at scale 2: query 1 has 16 columns, and query 2 has 4.");
    }

    @Override
    public List<Option> options() {
        return List.of(
                SCALE,
                DATA,
                QUERIES,
                MODES,
                WARMUPS,
                RUNS,
                WORKERS,
                Option.THREADS,
                Option.MEMORY,
                Option.CACHE,
                QUERIES_FILE,
                SCHEMA_FILE,
                HITS,
                ROWS);
    }

    @Override
    public String operand() {
        return "tpch|tpcds|clickbench|flight|jdbc";
    }

    @Override
    public int run(Arguments arguments) throws IOException {
        String operand = String.valueOf(arguments.operand());
        boolean largeResult = LARGE_RESULTS.contains(operand);
        String name = largeResult ? "tpch" : operand;
        BigDecimal factor = scale(arguments.get(SCALE, name.equals("clickbench") ? "10" : largeResult ? "2" : "1"));
        double scale = factor.doubleValue();
        Suite suite = suite(name, factor, arguments);
        String label = name + (arguments.get(HITS) == null ? "-" : "-real-") + factor.toPlainString();
        Path folder = path(
                DATA,
                arguments.get(
                        DATA, arguments.surroundings().home().resolve(label).toString()));
        Protocol protocol = new Protocol(
                queries(arguments, suite),
                modes(arguments),
                arguments.integer(WARMUPS, scale < LARGE_SCALE ? 3 : 1, 1, 1000),
                arguments.integer(RUNS, scale < LARGE_SCALE ? 5 : 3, 1, 1000),
                arguments.engine(Map.of()),
                arguments.integer(WORKERS, 0, 0, MAX_WORKERS));
        arguments.surroundings().progress("Making the tables that " + folder + " lacks");
        suite.generate(folder);
        if (largeResult) {
            timeResults(operand, folder, protocol, arguments);
            return 0;
        }
        Measurements measurements = new Benchmark(suite, protocol, folder, arguments.surroundings()).run();
        arguments
                .surroundings()
                .out()
                .write(new Report(protocol, measurements).text().getBytes(UTF_8));
        measurements
                .faults()
                .forEach((query, fault) -> arguments.surroundings().err().println("Q" + query + ": " + fault));
        return measurements.faults().isEmpty() ? 0 : 1;
    }

    private static void timeResults(String reader, Path folder, Protocol protocol, Arguments arguments) {
        ResultsBenchmark.Plan plan = new ResultsBenchmark.Plan(
                folder,
                Stream.of(1, 2)
                        .filter(query -> protocol.queries().containsKey(query.toString()))
                        .toList(),
                arguments.integer(ROWS, DEFAULT_ROWS, 1, Integer.MAX_VALUE),
                protocol.warmups(),
                protocol.runs(),
                protocol.engine());
        if (plan.queries().isEmpty() || protocol.workers() > 0) {
            throw new UsageException("\"bench " + reader + "\" has the queries 1 and 2, and takes no --workers");
        }
        ResultsBenchmark benchmark = new ResultsBenchmark(
                plan, new PrintStream(arguments.surroundings().out(), true, UTF_8));
        if (reader.equals("flight")) {
            benchmark.flight();
        } else {
            benchmark.jdbc();
        }
    }

    private static Suite suite(String name, BigDecimal scale, Arguments arguments) throws IOException {
        if (name.equals("clickbench")) {
            return clickBench(scale, arguments);
        }
        for (Option option : List.of(QUERIES_FILE, SCHEMA_FILE, HITS)) {
            if (arguments.get(option) != null) {
                throw new UsageException("--" + option.name() + " is only for clickbench");
            }
        }
        return switch (name) {
            case "tpch" -> new Tpch(scale.doubleValue());
            case "tpcds" -> new Tpcds(scale.doubleValue());
            default -> throw new UsageException("Name the benchmark: tpch, tpcds, clickbench, flight or jdbc");
        };
    }

    private static Suite clickBench(BigDecimal millions, Arguments arguments) throws IOException {
        String named = arguments.get(QUERIES_FILE);
        if (named == null || !Files.isRegularFile(path(QUERIES_FILE, named))) {
            throw new UsageException("--queries-file must name ClickBench's queries.sql, which Skein does not include");
        }
        Path queries = path(QUERIES_FILE, named);
        String hits = arguments.get(HITS);
        return new ClickBench(
                Files.readString(queries),
                path(
                        SCHEMA_FILE,
                        arguments.get(
                                SCHEMA_FILE,
                                queries.resolveSibling("create.sql").toString())),
                hits == null ? null : path(HITS, hits),
                millions.movePointRight(6).longValue());
    }

    private static Path path(Option option, String text) {
        return Arguments.checked(() -> OptionValues.path(option.name(), text));
    }

    private static BigDecimal scale(String text) {
        if (!text.matches("\\d{1,5}(\\.\\d{1,2})?") || new BigDecimal(text).signum() == 0) {
            throw new UsageException("--scale must be a number from 0.01 up, in hundredths, not \"" + text + "\"");
        }
        return new BigDecimal(text).stripTrailingZeros();
    }

    /// A number stands for all the parts of its query.
    private static SequencedMap<String, String> queries(Arguments arguments, Suite suite) {
        SequencedMap<String, String> queries = suite.queries();
        if (queries.isEmpty()) {
            throw new UsageException("--queries-file holds no query");
        }
        String list = arguments.get(QUERIES);
        if (list != null) {
            Set<String> chosen = new HashSet<>();
            for (String wanted : list.split(",", -1)) {
                List<String> names = queries.keySet().stream()
                        .filter(name -> name.equals(wanted)
                                || name.replaceAll("\\D", "").equals(wanted))
                        .toList();
                if (names.isEmpty()) {
                    throw new UsageException("--queries must be numbers from 1 to %s, not \"%s\""
                            .formatted(queries.lastEntry().getKey(), wanted));
                }
                chosen.addAll(names);
            }
            queries.keySet().retainAll(chosen);
        }
        return queries;
    }

    private static Set<Mode> modes(Arguments arguments) {
        String list = arguments.get(MODES);
        if (list == null) {
            return EnumSet.allOf(Mode.class);
        }
        Set<Mode> modes = EnumSet.noneOf(Mode.class);
        for (String label : list.split(",", -1)) {
            modes.add(Arrays.stream(Mode.values())
                    .filter(mode -> mode.label().equals(label))
                    .findFirst()
                    .orElseThrow(() -> new UsageException("Unknown mode \"" + label + "\". --modes: " + MODES.help())));
        }
        return modes;
    }
}
