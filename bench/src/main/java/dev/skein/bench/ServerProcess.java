package dev.skein.bench;

import dev.skein.cli.ServerClient;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A real `skein server` on a free loopback port, started through the launcher and watched from outside.
public final class ServerProcess implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening on (http://[^\\s,]+)");
    private static final Pattern PAUSE = Pattern.compile("Pause .* ([\\d.]+)ms$", Pattern.MULTILINE);
    private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    private final String token = UUID.randomUUID().toString();
    private final Path collectorLog = Files.createTempFile("skein-gc", ".log");
    private final Process process;
    private final Thread stopOnExit;
    private final URI address;
    private final ServerClient client;

    public ServerProcess(Path launcher, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher.toString(), "server", "--http-port", "0"));
        command.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("SKEIN_") && !name.equals("SKEIN_JAVA_OPTS"));
        environment.put("SKEIN_TOKEN", token);
        environment.merge("SKEIN_JAVA_OPTS", "-Xlog:gc:file=" + collectorLog + "::filecount=0", (a, b) -> a + " " + b);
        process = builder.start();
        stopOnExit = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopOnExit);
        address = awaitAddress(process.inputReader());
        client = new ServerClient(address, token);
    }

    public ServerClient client() {
        return client;
    }

    public URI address() {
        return address;
    }

    public String token() {
        return token;
    }

    double longestPauseMillis() throws IOException {
        return PAUSE.matcher(Files.readString(collectorLog))
                .results()
                .mapToDouble(pause -> Double.parseDouble(pause.group(1)))
                .max()
                .orElse(0);
    }

    /// Known only on Linux.
    public OptionalDouble peakResidentMegabytes() throws IOException {
        Path status = Path.of("/proc/" + process.pid() + "/status");
        Matcher peak = PEAK_RESIDENT.matcher(Files.exists(status) ? Files.readString(status) : "");
        return peak.find() ? OptionalDouble.of(Double.parseDouble(peak.group(1)) / 1024) : OptionalDouble.empty();
    }

    @Override
    public void close() throws IOException {
        client.close();
        process.toHandle().destroy();
        process.onExit().join();
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
        Files.deleteIfExists(collectorLog);
    }

    /// What the server says after its address goes to our own standard error.
    private URI awaitAddress(BufferedReader output) throws IOException {
        StringBuilder said = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher listening = LISTENING.matcher(line);
            if (listening.find()) {
                Thread.ofPlatform().daemon().start(() -> output.lines().forEach(System.err::println));
                return ServerClient.address(listening.group(1));
            }
            said.append('\n').append(line);
        }
        Files.deleteIfExists(collectorLog);
        throw new SkeinException(ErrorCode.IO, "The server did not start:" + said);
    }
}
