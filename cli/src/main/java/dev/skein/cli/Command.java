package dev.skein.cli;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One of the words that follow `skein`. A module that does not ship adds its own as a service.
public interface Command {
    String name();

    /// For the help; the first line also stands in the list of commands.
    List<String> description();

    List<Option> options();

    /// The label of the one operand that the command may take.
    default @Nullable String operand() {
        return null;
    }

    /// Returns the exit status. Throws [UsageException] for wrong usage, and `SkeinException` for a failure.
    int run(Arguments arguments) throws IOException;
}
