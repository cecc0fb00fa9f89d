package dev.skein.tests;

import dev.skein.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads a file of statements, each ended by a semicolon at the end of a line.
final class SqlFile {
    private static final Pattern ERROR = Pattern.compile("(?m)^-- error (\\w+)$");

    /// @param error the code after `-- error`: DuckDB must fail too
    /// @param ordered whether the order of rows counts: after `-- ordered`, or with an outermost ORDER BY
    record Step(int line, String sql, @Nullable ErrorCode error, boolean ordered) {
        boolean isQuery() {
            return !sql.matches("(?s)(CREATE|DROP|INSERT|SET|RESET|PREPARE|EXECUTE) .*");
        }
    }

    private SqlFile() {}

    static List<Step> read(Path file) throws IOException {
        List<Step> steps = new ArrayList<>();
        StringBuilder comments = new StringBuilder();
        StringBuilder sql = new StringBuilder();
        List<String> lines = Files.readAllLines(file);
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            (line.startsWith("--") ? comments : sql).append(line).append('\n');
            if (!line.startsWith("--") && line.endsWith(";")) {
                String text = sql.substring(0, sql.length() - 2).strip();
                Matcher error = ERROR.matcher(comments);
                boolean ordered =
                        comments.indexOf("-- ordered\n") >= 0 || outermost(text).contains("ORDER BY");
                steps.add(new Step(number, text, error.find() ? ErrorCode.valueOf(error.group(1)) : null, ordered));
                comments.setLength(0);
                sql.setLength(0);
            }
        }
        if (!sql.toString().isBlank()) {
            throw new IOException(file + " ends without a semicolon");
        }
        return steps;
    }

    private static String outermost(String sql) {
        String outer = sql.replaceAll("\\([^()]*\\)", "");
        return outer.equals(sql) ? sql : outermost(outer);
    }
}
