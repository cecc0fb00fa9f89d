package dev.skein.cli;

import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.OptionValues;
import dev.skein.core.SkeinException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a command was called with.
///
/// @param values each option's values, from the command line, or else the environment, or else the `--config` file
/// @param typed the options that stood on the command line
public record Arguments(
        Map<Option, List<String>> values, Set<Option> typed, @Nullable String operand, Surroundings surroundings) {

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

    /// Reports a bad value as wrong usage.
    public static <T> T checked(Supplier<T> parse) {
        try {
            return parse.get();
        } catch (SkeinException invalid) {
            throw new UsageException("--" + invalid.getMessage());
        }
    }
}
