package dev.skein.planner.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DuckDbWordsTest {
    @Test
    void listsAreDuckDbs() throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            assertThat(DuckDbWords.FUNCTIONS).containsExactlyInAnyOrderElementsOf(names(duckDb, "function"));
            assertThat(DuckDbWords.KEYWORDS).containsExactlyInAnyOrderElementsOf(names(duckDb, "keyword"));
            assertThat(DuckDbWords.TYPES).containsExactlyInAnyOrderElementsOf(names(duckDb, "type"));
        }
    }

    private static Set<String> names(Connection duckDb, String kind) throws SQLException {
        String sql = "SELECT lower(%s_name) AS word FROM duckdb_%ss() WHERE word SIMILAR TO '[a-z]\\w*'"
                .formatted(kind, kind);
        Set<String> names = new HashSet<>();
        try (var statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                names.add(rows.getString(1));
            }
        }
        return names;
    }
}
