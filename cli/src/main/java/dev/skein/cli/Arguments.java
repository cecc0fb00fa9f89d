package dev.skein.cli;

import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.OptionValues;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.SkeinException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a command was called with.
///
/// @param values each option's values, from the command line, or else the environment, or else the `--config` file
/// @param typed the options that stood on the command line
public record Arguments(
        Map<Option, List<String>> values,
        Set<Option> typed,
        @Nullable String operand,
        Surroundings surroundings) {
    static final int MAX_PORT = 65535;

    /// The process around a command.
    ///
    /// @param isTerminal whether a person reads `err`, which otherwise stays empty on success
    public record Surroundings(
            Map<String, String> environment, InputStream in, OutputStream out, PrintStream err, boolean isTerminal) {
        /// A variable that is set and not empty.
        public @Nullable String variable(String name) {
            String value = environment.get(name);
            return value == null || value.isEmpty() ? null : value;
        }

        /// Where the generated token and generated data are kept.
        public Path home() {
            String home = variable("SKEIN_HOME");
            String user = variable("HOME");
            return home != null
                    ? Path.of(home)
                    : Path.of(user != null ? user : System.getProperty("user.home"), ".skein");
        }

        public void progress(String message) {
            if (isTerminal) {
                err.println(message);
            }
        }
    }

    public List<String> all(Option option) {
        return values.getOrDefault(option, List.of());
    }

    public @Nullable String get(Option option) {
        return all(option).isEmpty() ? null : all(option).getLast();
    }

    public String get(Option option, String otherwise) {
        return all(option).isEmpty() ? otherwise : all(option).getLast();
    }

    public boolean flag(Option option) {
        return checked(() -> OptionValues.flag(option.name(), get(option, "false")));
    }

    public int integer(Option option, int otherwise, int min, int max) {
        return checked(() -> (int) OptionValues.integer(option.name(), get(option, "" + otherwise), min, max));
    }

    /// The engine's options, with `overrides` in place of what was given.
    public EngineOptions engine(Map<String, String> overrides) {
        Map<String, String> given = new HashMap<>();
        for (Option option : Option.ENGINE) {
            String value = get(option);
            if (value != null) {
                given.put(option.name(), value);
            }
        }
        given.putAll(overrides);
        return checked(() -> EngineOptions.parse(given));
    }

    int port(Option option, int otherwise) {
        return integer(option, otherwise, 0, MAX_PORT);
    }

    /// What a server or a worker may read.
    FileAccess readable(EngineOptions options) {
        List<Path> roots = new ArrayList<>(Stream.ofNullable(options.data()).toList());
        all(Option.ALLOW_READ).forEach(text -> roots.add(existing(Option.ALLOW_READ, text)));
        return FileAccess.under(roots);
    }

    @Nullable
    Path existing(Option option) {
        String text = get(option);
        return text == null ? null : existing(option, text);
    }

    private static Path existing(Option option, String text) {
        Path path = checked(() -> OptionValues.path(option.name(), text));
        if (!Files.exists(path)) {
            throw new UsageException("--" + option.name() + " names \"" + text + "\", which does not exist");
        }
        return path;
    }

    /// Reports a bad value as wrong usage.
    public static <T> T checked(Supplier<T> parse) {
        try {
            return parse.get();
        } catch (SkeinException invalid) {
            throw new UsageException("--" + invalid.getMessage());
        }
    }
}
