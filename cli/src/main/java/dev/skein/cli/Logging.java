package dev.skein.cli;

import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/// Writes a node's log to standard error, one line an event.
final class Logging extends Handler {
    /// A logger that nothing refers to forgets its settings.
    private static final Logger SKEIN = Logger.getLogger("dev.skein");

    private final PrintStream err;

    private Logging(PrintStream err) {
        this.err = err;
    }

    static void configure(Arguments arguments) {
        String name = arguments.get(Option.LOG, arguments.surroundings().isTerminal() ? "info" : "warning");
        SKEIN.setLevel(
                switch (name) {
                    case "info" -> Level.INFO;
                    case "warning" -> Level.WARNING;
                    case "error" -> Level.SEVERE;
                    default -> throw new UsageException("--log must be info, warning or error, not \"" + name + "\"");
                });
        // gRPC and Netty warn of every broken connection, which Skein reports in its own terms.
        Logger root = Logger.getLogger("");
        root.setLevel(Level.SEVERE);
        Stream.of(root.getHandlers()).forEach(root::removeHandler);
        root.addHandler(new Logging(arguments.surroundings().err()));
    }

    /// An error's message may quote a user's text, which must not be able to start a line.
    @Override
    public synchronized void publish(LogRecord record) {
        String level = record.getLevel().equals(Level.SEVERE)
                ? "ERROR"
                : record.getLevel().getName();
        String message = String.valueOf(record.getMessage()).replaceAll("\\p{Cntrl}", " ");
        err.println(record.getInstant().truncatedTo(ChronoUnit.MILLIS) + " " + level + " " + message);
        if (record.getThrown() != null) {
            record.getThrown().printStackTrace(err);
        }
    }

    @Override
    public void flush() {
        err.flush();
    }

    @Override
    public void close() {}
}
