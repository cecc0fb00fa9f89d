package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Runs the examples of docs/arch/optimizations.md, and checks the plans that the page shows. `-Dskein.updateDocs=true`
/// writes them.
class OptimizationsPageTest {
    private static final Path PAGE = Path.of("../docs/arch/optimizations.md");
    private static final Pattern TABLES = Pattern.compile("```sql\n(CREATE [^`]*)```");
    private static final Pattern EXAMPLE = Pattern.compile("```sql\n([^`]*)```\n\n```text\n([^`]*)```");

    @TempDir
    Path data;

    @Test
    void thePageShowsThePlansBeforeAndAfterEachRewrite() throws IOException {
        String page = Files.readString(PAGE);
        StringBuilder current = new StringBuilder();
        try (Coordinator coordinator = Configuration.DEFAULT.open(data)) {
            Session session = Configuration.DEFAULT.newSession(coordinator);
            Configuration.answer(
                    session,
                    TABLES.matcher(page).results().findFirst().orElseThrow().group(1));
            int copied = 0;
            for (MatchResult example : EXAMPLE.matcher(page).results().toList()) {
                current.append(page, copied, example.start(2)).append(plans(session, example.group(1)));
                copied = example.end(2);
            }
            current.append(page, copied, page.length());
        }
        if (Boolean.getBoolean("skein.updateDocs")) {
            Files.writeString(PAGE, current);
        }
        assertThat(PAGE).as("run with -Dskein.updateDocs=true to rewrite it").hasContent(current.toString());
    }

    private static String plans(Session session, String sql) throws IOException {
        String before = plan(session, sql, false);
        List<List<String>> rows = Configuration.answer(session, sql).rows();
        String after = plan(session, sql, true);
        assertThat(after).as(sql).isNotEqualTo(before);
        assertThat(Configuration.answer(session, sql).rows()).as(sql).containsExactlyInAnyOrderElementsOf(rows);
        return "before\n" + before + "after\n" + after;
    }

    private static String plan(Session session, String sql, boolean optimized) throws IOException {
        Configuration.answer(session, "SET optimizer = " + optimized);
        return Configuration.answer(session, "EXPLAIN " + sql).rows().stream()
                .map(List::getFirst)
                .filter(line -> line.contains("  (~"))
                .map(line -> "  " + line.substring(0, line.lastIndexOf("  (~")) + "\n")
                .collect(Collectors.joining());
    }
}
