package dev.skein.bench;

import dev.skein.cli.ServerClient;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A `skein` command that serves HTTP on a free port, started through the launcher and watched from outside.
public final class SkeinProcess implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening on (https?://[^\\s,]+)");
    private static final Pattern PAUSE = Pattern.compile("Pause .* ([\\d.]+)ms$", Pattern.MULTILINE);
    private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    private final Path collectorLog = Files.createTempFile("skein-gc", ".log");
    private final Process process;
    private final Thread stopOnExit;
    private final StringBuilder said = new StringBuilder();
    private boolean silent;

    /// Returns without waiting for it. Of Skein's variables it inherits only `SKEIN_JAVA_OPTS`.
    public SkeinProcess(Path launcher, List<String> arguments, Map<String, String> variables) throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(arguments);
        command.add("--http-port=0");
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("SKEIN_") && !name.equals("SKEIN_JAVA_OPTS"));
        environment.putAll(variables);
        environment.merge("SKEIN_JAVA_OPTS", "-Xlog:gc:file=" + collectorLog + "::filecount=0", (a, b) -> a + " " + b);
        process = builder.start();
        stopOnExit = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopOnExit);
        Thread.ofPlatform().daemon().start(() -> listen(process.inputReader()));
    }

    private void listen(BufferedReader output) {
        try {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                hear(line + "\n", false);
            }
            hear("", true);
        } catch (IOException failure) {
            hear(failure.toString(), true);
        }
    }

    private synchronized void hear(String text, boolean isLast) {
        said.append(text);
        silent = isLast;
        notifyAll();
    }

    /// Its standard output and error so far.
    public synchronized String said() {
        return said.toString();
    }

    /// Waits until it has said something that matches, and returns the first group. Fails if it ends first.
    public synchronized String awaitSaying(Pattern pattern) {
        while (true) {
            Matcher found = pattern.matcher(said);
            if (found.find()) {
                return found.group(Math.min(1, found.groupCount()));
            }
            if (silent) {
                throw new SkeinException(ErrorCode.IO, "Skein ended too soon:\n" + said);
            }
            try {
                wait();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new SkeinException(ErrorCode.CANCELLED, "Gave up waiting for Skein:\n" + said, interrupted);
            }
        }
    }

    /// Waits until it listens.
    public URI address() {
        return ServerClient.address(awaitSaying(LISTENING));
    }

    public Process process() {
        return process;
    }

    Duration cpuTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    double longestPauseMillis() throws IOException {
        return PAUSE.matcher(Files.readString(collectorLog))
                .results()
                .mapToDouble(pause -> Double.parseDouble(pause.group(1)))
                .max()
                .orElse(0);
    }

    /// Known only on Linux.
    OptionalDouble peakResidentMegabytes() throws IOException {
        Path status = Path.of("/proc/" + process.pid() + "/status");
        Matcher peak = PEAK_RESIDENT.matcher(Files.exists(status) ? Files.readString(status) : "");
        return peak.find() ? OptionalDouble.of(Double.parseDouble(peak.group(1)) / 1024) : OptionalDouble.empty();
    }

    @Override
    public void close() throws IOException {
        process.toHandle().destroy();
        process.onExit().join();
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
        Files.deleteIfExists(collectorLog);
    }
}
