package dev.skein.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// Runs `./skein` as a user would.
final class Launcher {
    static final Path PATH = Path.of("../skein").toAbsolutePath().normalize();

    record Outcome(int status, String out, String err) {}

    private Launcher() {}

    static Outcome run(Map<String, String> variables, String... arguments) throws IOException {
        return run(command(PATH, variables, arguments));
    }

    static ProcessBuilder command(Path launcher, Map<String, String> variables, String... arguments) {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("SKEIN_") || name.endsWith("_OPTIONS"));
        builder.environment().putAll(variables);
        return builder;
    }

    static Outcome run(ProcessBuilder builder) throws IOException {
        Path out = Files.createTempFile("skein", ".out");
        Path err = Files.createTempFile("skein", ".err");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            // The first call builds the project.
            int status = process.onExit().orTimeout(10, TimeUnit.MINUTES).join().exitValue();
            return new Outcome(status, Files.readString(out, UTF_8), Files.readString(err, UTF_8));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
