package dev.skein.bench;

import dev.skein.cli.ServerClient;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A real `skein server`, or a `skein coordinator` and its workers, on free loopback ports.
public final class ServerProcess implements AutoCloseable {
    private static final Pattern JOIN = Pattern.compile("--join (\\S+)");
    private static final Pattern FLIGHT_PORT = Pattern.compile("Flight SQL on \\S+:(\\d+)");
    private static final Duration JOIN_PATIENCE = Duration.ofMinutes(2);
    private static final Duration POLL = Duration.ofMillis(100);

    private final String token = UUID.randomUUID().toString();
    private final Path launcher;
    private final List<String> options;
    private final SkeinProcess front;
    private final List<SkeinProcess> workers = new ArrayList<>();
    private final ServerClient client;

    public ServerProcess(Path launcher, List<String> options) throws IOException {
        this(launcher, options, 0);
    }

    /// With workers, every process is given the `options`.
    public ServerProcess(Path launcher, List<String> options, int workerCount) throws IOException {
        this.launcher = launcher;
        this.options = options;
        this.front = start(
                workerCount == 0
                        ? List.of("server", "--flight-port=0")
                        : List.of("coordinator", "--flight-port=0", "--cluster-port=0"));
        try {
            for (int worker = 0; worker < workerCount; worker++) {
                addWorker();
            }
            client = new ServerClient(front.address(), token);
            awaitWorkers(Math.max(1, workerCount));
        } catch (IOException | RuntimeException failure) {
            stop();
            throw failure;
        }
    }

    private SkeinProcess start(List<String> command) throws IOException {
        List<String> arguments =
                Stream.concat(command.stream(), options.stream()).toList();
        return new SkeinProcess(launcher, arguments, Map.of("SKEIN_TOKEN", token));
    }

    /// The coordinator's cluster port, as `--join` takes it.
    public String clusterAddress() {
        return front.awaitSaying(JOIN);
    }

    /// Does not wait for it to join.
    public SkeinProcess addWorker() throws IOException {
        workers.add(start(List.of("worker", "--join=" + clusterAddress())));
        return workers.getLast();
    }

    /// Waits until exactly `count` workers take queries.
    public void awaitWorkers(int count) {
        Instant deadline = Instant.now().plus(JOIN_PATIENCE);
        while (client.get("v1/workers").size() != count) {
            if (Instant.now().isAfter(deadline) || Thread.currentThread().isInterrupted()) {
                throw new SkeinException(ErrorCode.IO, "The cluster never had " + count + " workers:\n" + said());
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    public ServerClient client() {
        return client;
    }

    public URI address() {
        return front.address();
    }

    public int flightPort() {
        return Integer.parseInt(front.awaitSaying(FLIGHT_PORT));
    }

    public String token() {
        return token;
    }

    /// The server or the coordinator.
    public SkeinProcess front() {
        return front;
    }

    public List<SkeinProcess> workers() {
        return List.copyOf(workers);
    }

    /// What all its processes have printed.
    public String said() {
        return all().stream().map(SkeinProcess::said).collect(Collectors.joining());
    }

    /// In any of its processes.
    double longestPauseMillis() throws IOException {
        double longest = 0;
        for (SkeinProcess process : all()) {
            longest = Math.max(longest, process.longestPauseMillis());
        }
        return longest;
    }

    /// Of its largest process. Known only on Linux.
    public OptionalDouble peakResidentMegabytes() throws IOException {
        List<Double> peaks = new ArrayList<>();
        for (SkeinProcess process : all()) {
            process.peakResidentMegabytes().ifPresent(peaks::add);
        }
        return peaks.stream().mapToDouble(Double::doubleValue).max();
    }

    /// The CPU time of each process so far, in milliseconds: first the coordinator's, then the workers'.
    long[] cpuMillis() {
        return all().stream().mapToLong(process -> process.cpuTime().toMillis()).toArray();
    }

    private List<SkeinProcess> all() {
        return Stream.concat(Stream.of(front), workers.stream()).toList();
    }

    @Override
    public void close() throws IOException {
        client.close();
        stop();
    }

    private void stop() throws IOException {
        for (SkeinProcess process : all().reversed()) {
            process.close();
        }
    }
}
