package dev.skein.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skein.cli.Arguments.Surroundings;
import dev.skein.cli.ServerClient;
import dev.skein.core.SkeinException;
import dev.skein.server.format.ResultFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Runs the engines one after the other, so that only one holds the data at a time. Skein is timed from sending the
/// request to receiving the last byte of JSON, and every one of its answers is checked.
final class Benchmark {
    private static final int CLIENT_WARMUP_REQUESTS = 500;

    private record Run(String query, String id, double millis, ByteArrayOutputStream json) {}

    private final Suite suite;
    private final Protocol protocol;
    private final Path folder;
    private final Surroundings surroundings;
    private final Measurements measurements;
    private final Map<String, Set<Answer>> answers = new HashMap<>();

    Benchmark(Suite suite, Protocol protocol, Path folder, Surroundings surroundings) {
        this.suite = suite;
        this.protocol = protocol;
        this.measurements = new Measurements(protocol.workers());
        this.folder = folder;
        this.surroundings = surroundings;
    }

    Measurements run() throws IOException {
        try (DuckDb duckDb = new DuckDb(protocol.engine().threads())) {
            Reference.attach(duckDb, suite, folder);
            measurements.setSubject(suite.describe(duckDb, folder));
            timeDuckDb(duckDb, Mode.DUCKDB_PARQUET);
        }
        if (wants(Mode.FIRST) || wants(Mode.WARM)) {
            timeServer(Mode.WARM, protocol.engine().cache());
        }
        if (wants(Mode.CACHE_OFF)) {
            timeServer(Mode.CACHE_OFF, 0);
        }
        if (wants(Mode.DUCKDB_TABLES)) {
            try (DuckDb duckDb = new DuckDb(protocol.engine().threads())) {
                Reference.load(duckDb, suite, folder, protocol.queries().values());
                timeDuckDb(duckDb, Mode.DUCKDB_TABLES);
            }
        }
        checkAnswers();
        return measurements;
    }

    /// This comes last, because which of many tied rows to look up is known only from the answers.
    private void checkAnswers() {
        surroundings.progress("Checking the answers");
        try (DuckDb duckDb = new DuckDb(protocol.engine().threads())) {
            Reference.attach(duckDb, suite, folder);
            protocol.queries().forEach((query, text) -> {
                Set<Answer> given = answers.get(query);
                if (given != null) {
                    Expectation expected = Reference.expectation(duckDb, text, given);
                    given.forEach(answer -> expected.difference(answer)
                            .ifPresent(difference -> measurements.faults().put(query, "wrong answer: " + difference)));
                }
            });
        }
    }

    private void timeDuckDb(DuckDb duckDb, Mode mode) {
        if (!wants(mode)) {
            return;
        }
        surroundings.progress("Timing " + mode.label());
        for (int pass = 0; pass < protocol.warmups() + protocol.runs(); pass++) {
            for (var query : protocol.queries().entrySet()) {
                long before = System.nanoTime();
                duckDb.execute(query.getValue());
                if (pass >= protocol.warmups()) {
                    measurements.times(mode, query.getKey()).add((System.nanoTime() - before) / 1e6);
                }
            }
        }
    }

    private void timeServer(Mode mode, long cache) throws IOException {
        String name = mode == Mode.WARM ? "with the cache" : "with --cache 0";
        surroundings.progress("Timing Skein " + name);
        List<String> options = List.of(
                "--data=" + folder,
                "--threads=" + Math.max(1, protocol.share(protocol.engine().threads())),
                "--memory=" + protocol.share(protocol.engine().memory()),
                "--cache=" + protocol.share(cache));
        Path launcher = Path.of(System.getProperty("skein.launcher"));
        try (ServerProcess server = new ServerProcess(launcher, options, protocol.workers())) {
            ServerClient client = server.client();
            // These touch no part of the engine; they keep our own HTTP client's start-up out of the first run.
            for (int request = 0; request < CLIENT_WARMUP_REQUESTS; request++) {
                client.isReady();
            }
            Map<String, List<Answer.Column>> columns = new HashMap<>();
            int passes = wants(mode) ? protocol.warmups() + protocol.runs() : 1;
            for (int pass = 0; pass < passes; pass++) {
                long[] cpuBefore = server.cpuMillis();
                List<Run> runs = runPass(client);
                if (pass >= protocol.warmups() && mode == Mode.WARM) {
                    measurements.load().addPass(cpuBefore, server.cpuMillis());
                }
                for (Run run : runs) {
                    keepAnswer(client, run, columns);
                    record(client, run, mode, pass);
                }
            }
            if (!measurements.faults().isEmpty()) {
                surroundings.err().print(server.said());
            }
            measurements
                    .servers()
                    .add(new Measurements.ServerFigures(
                            name, server.longestPauseMillis(), server.peakResidentMegabytes()));
        }
    }

    /// Nothing is checked during a pass, so that the client leaves the cores to the server.
    private List<Run> runPass(ServerClient client) throws IOException {
        List<Run> runs = new ArrayList<>();
        for (var query : protocol.queries().entrySet()) {
            if (!measurements.faults().containsKey(query.getKey())) {
                ByteArrayOutputStream json = new ByteArrayOutputStream();
                long before = System.nanoTime();
                try {
                    String id = client.run(query.getValue(), ResultFormat.JSON, null, json);
                    runs.add(new Run(query.getKey(), id, (System.nanoTime() - before) / 1e6, json));
                } catch (SkeinException failure) {
                    measurements.faults().put(query.getKey(), failure.code() + ": " + failure.getMessage());
                }
            }
        }
        return runs;
    }

    private void keepAnswer(ServerClient client, Run run, Map<String, List<Answer.Column>> described)
            throws IOException {
        List<Answer.Column> columns = described.get(run.query);
        if (columns == null) {
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            client.run("DESCRIBE " + protocol.queries().get(run.query), ResultFormat.JSON, null, json);
            columns = Answer.described(Answer.rowsOfJson(json.toByteArray()));
            described.put(run.query, columns);
        }
        answers.computeIfAbsent(run.query, _ -> new HashSet<>())
                .add(new Answer(columns, Answer.rowsOfJson(run.json.toByteArray())));
    }

    private void record(ServerClient client, Run run, Mode mode, int pass) {
        if (pass == 0 && mode == Mode.WARM) {
            measurements.times(Mode.FIRST, run.query).add(run.millis);
        }
        if (pass >= protocol.warmups()) {
            measurements.times(mode, run.query).add(run.millis);
        }
        if (pass >= protocol.warmups() && mode == Mode.WARM) {
            JsonNode query = client.get("v1/queries/" + run.id);
            measurements.planning(run.query).add(query.path("planningMillis").asDouble());
            measurements
                    .load()
                    .setShuffled(run.query, query.path("shuffledBytes").asLong());
        }
    }

    private boolean wants(Mode mode) {
        return protocol.modes().contains(mode);
    }
}
