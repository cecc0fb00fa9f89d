package dev.skein.cli;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.Query;
import dev.skein.coordinator.Session;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.type.Field;
import dev.skein.planner.syntax.Statement;
import dev.skein.server.format.ResultFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/// `skein sql`.
final class SqlCommand implements Command {
    @Override
    public String name() {
        return "sql";
    }

    @Override
    public List<String> description() {
        return List.of("Runs the statements in SQL, in a file, or on standard input, and stops at the first failure.");
    }

    @Override
    public List<Option> options() {
        return Stream.concat(
                        Stream.of(Option.FILE, Option.FORMAT, Option.CONNECT, Option.TLS_CA), Option.ENGINE.stream())
                .toList();
    }

    @Override
    public String operand() {
        return "SQL";
    }

    @Override
    public int run(Arguments arguments) throws IOException {
        ResultFormat format = format(arguments.get(Option.FORMAT, "table"));
        String url = arguments.get(Option.CONNECT);
        OutputStream out = arguments.surroundings().out();
        if (url != null) {
            try (ServerClient server = connect(url, arguments)) {
                runRemotely(server, script(arguments), format, out);
            }
            return 0;
        }
        EngineOptions options = arguments.engine(Map.of());
        List<Statement> statements = Session.parse(script(arguments));
        try (Coordinator coordinator = new Coordinator(options, FileAccess.USER)) {
            runLocally(coordinator.newSession(), statements, format, out);
        }
        return 0;
    }

    static void runLocally(Session session, List<Statement> statements, ResultFormat format, OutputStream out) {
        for (Statement statement : statements) {
            try (Query query = session.query(statement)) {
                List<Field> columns = query.start();
                format.write(query, columns, columns.isEmpty() ? OutputStream.nullOutputStream() : out);
            }
        }
    }

    private static void runRemotely(ServerClient server, String script, ResultFormat format, OutputStream out)
            throws IOException {
        List<Statement> statements = Session.parse(script);
        if (statements.size() <= 1) {
            server.run(script, format, null, out);
            return;
        }
        String session = UUID.randomUUID().toString();
        try {
            int from = 0;
            for (Statement statement : statements) {
                // Blanks stand for what came before, so that an error's line and column are those of the script.
                int start = Math.max(from, script.indexOf(statement.text(), from));
                String blanks = "\n".repeat((int) script.chars()
                                .limit(start)
                                .filter(next -> next == '\n')
                                .count())
                        + " ".repeat(start - 1 - script.lastIndexOf('\n', start - 1));
                server.run(blanks + statement.text(), format, session, out);
                from = start + statement.text().length();
            }
        } finally {
            server.endSession(session);
        }
    }

    private static ServerClient connect(String url, Arguments arguments) {
        for (Option option : Option.ENGINE) {
            if (arguments.typed().contains(option)) {
                throw new UsageException("--" + option.name() + " cannot go with --connect: the server has its own");
            }
        }
        var address = ServerClient.address(url);
        return new ServerClient(
                address, Tokens.forClient(address, arguments.surroundings()), arguments.existing(Option.TLS_CA));
    }

    private static String script(Arguments arguments) throws IOException {
        String file = arguments.get(Option.FILE);
        String operand = arguments.operand();
        if (operand != null) {
            if (arguments.typed().contains(Option.FILE)) {
                throw new UsageException("Give either SQL or -f FILE, not both");
            }
            return operand;
        }
        if (file == null || file.equals("-")) {
            if (Boolean.getBoolean("skein.keyboard")) {
                arguments.surroundings().progress("Reading statements from standard input. End them with Ctrl-D.");
            }
            return read(arguments.surroundings().in());
        }
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return read(in);
        } catch (IOException failure) {
            throw new UsageException(
                    FileAccess.unreadable(Path.of(file), failure).getMessage());
        }
    }

    private static String read(InputStream in) throws IOException {
        return Session.decode(in.readNBytes(Session.MAX_STATEMENT_BYTES + 1));
    }

    private static ResultFormat format(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "table" -> ResultFormat.TABLE;
            case "csv" -> ResultFormat.CSV;
            case "json" -> ResultFormat.JSON;
            case "jsonl" -> ResultFormat.JSONL;
            default -> throw new UsageException("--format must be table, csv, json or jsonl, not \"" + name + "\"");
        };
    }
}
