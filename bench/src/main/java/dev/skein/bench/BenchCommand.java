package dev.skein.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.cli.Arguments;
import dev.skein.cli.Command;
import dev.skein.cli.Option;
import dev.skein.cli.UsageException;
import dev.skein.cli.tpch.TpchQueries;
import dev.skein.coordinator.OptionValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/// `skein bench`.
public final class BenchCommand implements Command {
    private static final Option SCALE = new Option("scale", "N", "The scale factor. Default: 1.");
    private static final Option DATA =
            new Option("data", "DIR", "Where the tables are, or are to be made. Default: tpch-N in SKEIN_HOME.");
    private static final Option QUERIES = new Option("queries", "LIST", "Such as 1,6. Default: all 22.");
    private static final Option WARMUPS =
            new Option("warmups", "N", "Untimed passes over the queries. Default: 3, and 1 from scale 5 on.");
    private static final Option RUNS =
            new Option("runs", "N", "Timed passes, of which the median counts. Default: 5, and 3 from scale 5 on.");
    private static final Option MODES = new Option(
            "modes", "LIST", "Some of first, warm, cache-off, duckdb-parquet, duckdb-tables. Default: all.");
    private static final Option WORKERS = new Option(
            "workers", "N", "Runs a coordinator and N worker processes, which share the threads, memory and cache.");
    private static final int MAX_WORKERS = 64;
    private static final int LARGE_SCALE = 5;

    @Override
    public String name() {
        return "bench";
    }

    @Override
    public List<String> description() {
        return List.of("Checks Skein's answers to TPC-H against DuckDB's, and then prints the times of both.");
    }

    @Override
    public List<Option> options() {
        return List.of(
                SCALE, DATA, QUERIES, MODES, WARMUPS, RUNS, WORKERS, Option.THREADS, Option.MEMORY, Option.CACHE);
    }

    @Override
    public String operand() {
        return "tpch";
    }

    @Override
    public int run(Arguments arguments) throws IOException {
        requireTpch(String.valueOf(arguments.operand()));
        BigDecimal factor = scale(arguments.get(SCALE, "1"));
        double scale = factor.doubleValue();
        Path home = arguments.surroundings().home().resolve("tpch-" + factor.toPlainString());
        Path folder = Arguments.checked(() -> OptionValues.path("data", arguments.get(DATA, home.toString())));
        Protocol protocol = new Protocol(
                factor.toPlainString(),
                queries(arguments, scale),
                modes(arguments),
                arguments.integer(WARMUPS, scale < LARGE_SCALE ? 3 : 1, 1, 1000),
                arguments.integer(RUNS, scale < LARGE_SCALE ? 5 : 3, 1, 1000),
                arguments.engine(Map.of()),
                arguments.integer(WORKERS, 0, 0, MAX_WORKERS));
        arguments.surroundings().progress("Making the tables that " + folder + " lacks");
        try {
            TpchGenerator.generate(scale, Files.createDirectories(folder));
        } catch (SQLException failure) {
            throw DuckDb.failed(failure);
        }
        Measurements measurements = new TpchBenchmark(protocol, folder, arguments.surroundings()).run();
        arguments.surroundings().out().write(new Report(protocol, measurements).text().getBytes(UTF_8));
        measurements
                .faults()
                .forEach((query, fault) -> arguments.surroundings().err().println("Q" + query + ": " + fault));
        return measurements.faults().isEmpty() ? 0 : 1;
    }

    private static void requireTpch(String suite) {
        if (suite.equals("tpcds") || suite.equals("clickbench")) {
            throw new UsageException("\"bench " + suite + "\" is not supported in this version: only tpch is");
        }
        if (!suite.equals("tpch")) {
            throw new UsageException("Name the benchmark: skein bench tpch");
        }
    }

    private static BigDecimal scale(String text) {
        if (!text.matches("\\d{1,5}(\\.\\d{1,2})?") || new BigDecimal(text).signum() == 0) {
            throw new UsageException("--scale must be a number from 0.01 up, in hundredths, not \"" + text + "\"");
        }
        return new BigDecimal(text).stripTrailingZeros();
    }

    private static SortedMap<Integer, String> queries(Arguments arguments, double scale) {
        String list = arguments.get(QUERIES);
        IntStream numbers = list == null
                ? IntStream.rangeClosed(1, TpchQueries.COUNT)
                : Arrays.stream(list.split(",", -1))
                        .mapToInt(number -> Arguments.checked(
                                () -> (int) OptionValues.integer("queries", number, 1, TpchQueries.COUNT)));
        SortedMap<Integer, String> queries = new TreeMap<>();
        numbers.forEach(number -> queries.put(number, TpchQueries.text(number, scale)));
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
