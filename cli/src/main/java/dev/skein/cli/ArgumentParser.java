package dev.skein.cli;

import dev.skein.cli.Arguments.Surroundings;
import dev.skein.coordinator.files.FileAccess;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/// Gathers a command's options from its three sources.
final class ArgumentParser {
    private final Command command;
    private final List<Option> options = new ArrayList<>();
    private final CommandLine parser;

    ArgumentParser(Command command) {
        this.command = command;
        options.addAll(command.options());
        options.add(Option.CONFIG);
        CommandSpec spec = CommandSpec.create().name("skein " + command.name());
        spec.usageMessage()
                .description(command.description().toArray(String[]::new))
                .footer("%nEach option is also a variable (SKEIN_THREADS) and a key in the --config file (threads).")
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(110);
        options.forEach(option -> spec.addOption(specification(option)));
        spec.addOption(OptionSpec.builder("-h", "--help")
                .description("Shows this help.")
                .build());
        spec.addPositional(PositionalParamSpec.builder()
                .type(String[].class)
                .paramLabel(command.operand() == null ? "" : "[" + command.operand() + "]")
                .hideParamSyntax(true)
                .hidden(command.operand() == null)
                .build());
        // SQL may start with a comment's dashes or hold "${", and the last of a repeated option counts.
        parser = new CommandLine(spec)
                .setUnmatchedOptionsArePositionalParams(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setOverwrittenOptionsAllowed(true);
    }

    String help() {
        return parser.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    /// Null if help was asked for. `configKeys` are those of every command, so that one file can serve them all.
    @Nullable
    Arguments parse(List<String> words, Surroundings surroundings, Set<String> configKeys) {
        ParseResult parsed;
        try {
            parsed = parser.parseArgs(words.toArray(String[]::new));
        } catch (CommandLine.ParameterException wrong) {
            throw new UsageException(String.valueOf(wrong.getMessage()));
        }
        if (parsed.hasMatchedOption("--help")) {
            return null;
        }
        String operand = operand(List.of(parsed.matchedPositionalValue(0, new String[0])));
        Map<Option, List<String>> values = new HashMap<>();
        for (Option option : options) {
            OptionSpec matched = parsed.matchedOption("--" + option.name());
            if (matched != null) {
                values.put(option, option.label() == null ? List.of("" + matched.getValue()) : matched.stringValues());
            }
        }
        Set<Option> typed = new HashSet<>(values.keySet());
        options.forEach(option -> addDefault(values, option, surroundings.variable(option.variable())));
        Properties config = config(values.getOrDefault(Option.CONFIG, List.of()), configKeys);
        options.forEach(option -> addDefault(values, option, config.getProperty(option.name())));
        for (String name : Option.UNAVAILABLE.keySet()) {
            if (surroundings.variable(Option.variable(name)) != null) {
                refuseIfUnavailable(name, Option.variable(name));
            }
        }
        return new Arguments(values, typed, operand, surroundings);
    }

    private @Nullable String operand(List<String> words) {
        for (String word : words) {
            if (word.startsWith("-") && word.indexOf('\n') < 0) {
                String name = word.split("=", 2)[0];
                refuseIfUnavailable(name.replaceFirst("^--", ""), name);
                throw new UsageException("Unknown option " + name);
            }
        }
        int allowed = command.operand() == null ? 0 : 1;
        if (words.size() > allowed) {
            throw new UsageException("Unexpected argument \"" + words.get(allowed) + "\"");
        }
        return words.isEmpty() ? null : words.getFirst();
    }

    private static void addDefault(Map<Option, List<String>> values, Option option, @Nullable String text) {
        if (text != null) {
            values.putIfAbsent(
                    option,
                    option.equals(Option.ALLOW_READ)
                            ? List.of(text.strip().split(File.pathSeparator, -1))
                            : List.of(text.strip()));
        }
    }

    private static Properties config(List<String> files, Set<String> keys) {
        Properties config = new Properties();
        if (files.isEmpty()) {
            return config;
        }
        Path file = Path.of(files.getLast());
        try (Reader reader = Files.newBufferedReader(file)) {
            config.load(reader);
        } catch (IOException failure) {
            throw new UsageException(FileAccess.unreadable(file, failure).getMessage());
        } catch (IllegalArgumentException _) {
            throw new UsageException("\"" + file + "\" holds a malformed \\u escape");
        }
        for (String key : config.stringPropertyNames()) {
            refuseIfUnavailable(key, "The key \"" + key + "\"");
            if (!keys.contains(key)) {
                throw new UsageException("Unknown key \"" + key + "\" in \"" + file + "\"");
            }
        }
        return config;
    }

    private static void refuseIfUnavailable(String name, String spelling) {
        String reason = Option.UNAVAILABLE.get(name);
        if (reason != null) {
            throw new UsageException(spelling + " is not supported in this version: " + reason);
        }
    }

    private static OptionSpec specification(Option option) {
        String name = "--" + option.name();
        OptionSpec.Builder builder =
                option.equals(Option.FILE) ? OptionSpec.builder("-f", name) : OptionSpec.builder(name);
        if (option.label() != null) {
            builder.type(String.class).paramLabel(option.label());
        }
        return builder.description(option.help()).build();
    }
}
