package dev.skein.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.cli.Arguments.Surroundings;
import dev.skein.coordinator.Metadata;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;

/// Chooses the command, and turns what goes wrong into a message and an exit status.
public final class Main {
    private static final long STACK_BYTES = 16 << 20;
    static final String VERSION = Metadata.VERSION;
    private static final Map<String, String> UNAVAILABLE =
            Map.of("shell", "there is no interactive prompt. Use \"skein sql\"");
    private static final String USAGE = """
            Usage: skein COMMAND [OPTIONS]
            Skein runs SQL over Parquet files.

              demo         Makes a small TPC-H data set and runs a few queries on it
              sql          Runs statements, here or on a server
              server       Serves SQL over HTTP and Flight SQL
              coordinator  Serves SQL, and runs it on the workers that join it
              worker       Joins a coordinator

            In a checkout:
              bench        Compares Skein's answers and speed with DuckDB's
              test         Runs the tests
              maven        Runs Maven with JDK 25

            "skein COMMAND --help" lists a command's options.
            """;

    private Main() {}

    /// Planning recurses as deep as a statement nests, so the command runs on a thread with a large stack.
    public static void main(String[] words) {
        Surroundings surroundings = new Surroundings(
                System.getenv(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                System.err,
                Boolean.getBoolean("skein.terminal"));
        Thread.ofPlatform()
                .name("skein-main")
                .stackSize(STACK_BYTES)
                .start(() -> System.exit(run(List.of(words), surroundings)));
    }

    /// Returns the exit status.
    public static int run(List<String> words, Surroundings surroundings) {
        if (words.isEmpty()) {
            surroundings.err().print(USAGE);
            return 2;
        }
        try {
            return switch (words.getFirst()) {
                case "-h", "--help", "help" -> print(USAGE, surroundings);
                case "-V", "--version" -> print("skein " + VERSION + "\n", surroundings);
                default -> runCommand(words.getFirst(), words.subList(1, words.size()), surroundings);
            };
        } catch (UsageException wrong) {
            surroundings.err().println("skein: " + wrong.getMessage());
            return 2;
        } catch (IOException failure) {
            return report(new SkeinException(ErrorCode.IO, failure.toString()), surroundings);
        } catch (RuntimeException | Error failure) {
            return report(SkeinException.from(failure), surroundings);
        }
    }

    private static int runCommand(String name, List<String> words, Surroundings surroundings) throws IOException {
        List<Command> commands = new ArrayList<>(List.of(
                new DemoCommand(),
                new SqlCommand(),
                new ServerCommand(false),
                new ServerCommand(true),
                new WorkerCommand()));
        if (name.equals("bench")) {
            ServiceLoader.load(Command.class).forEach(commands::add);
        }
        Command command = commands.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        UNAVAILABLE.containsKey(name)
                                ? "\"" + name + "\" is not supported in this version: " + UNAVAILABLE.get(name)
                                : "Unknown command \"" + name + "\". \"skein --help\" lists the commands"));
        Set<String> configKeys = new HashSet<>();
        commands.forEach(known -> known.options().forEach(option -> configKeys.add(option.name())));
        ArgumentParser parser = new ArgumentParser(command);
        Arguments arguments = parser.parse(words, surroundings, configKeys);
        return arguments == null ? print(parser.help(), surroundings) : command.run(arguments);
    }

    private static int print(String text, Surroundings surroundings) throws IOException {
        surroundings.out().write(text.getBytes(UTF_8));
        return 0;
    }

    private static int report(SkeinException failure, Surroundings surroundings) {
        // A reader such as `head` that has seen enough needs no message.
        if (failure.code() != ErrorCode.IO || !failure.getMessage().endsWith("Broken pipe")) {
            surroundings.err().println(failure.code() + ": " + failure.getMessage());
        }
        if (surroundings.variable("SKEIN_STACK_TRACE") != null) {
            failure.printStackTrace(surroundings.err());
        }
        return 1;
    }
}
