package dev.skein.planner.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StatementsTest {
    @Test
    void splitsAtSemicolonsOutsideStringsNamesAndComments() {
        assertThat(ScriptParser.parse("; SELECT ';' -- ;\n AS \";\";; /* ; */ SHOW TABLES;"))
                .extracting(Statement::text)
                .containsExactly("SELECT ';' -- ;\n AS \";\"", "SHOW TABLES");
        assertThat(ScriptParser.parse(" -- nothing")).isEmpty();
    }

    @Test
    void readsViews() {
        var create = (Statement.CreateView) parse("create or replace temp view main.\"V\" (a, B) as select 1, 2");
        assertThat(create.view().name()).isEqualTo("V");
        assertThat(create.view().columns()).containsExactly("a", "B");
        assertThat(List.of(
                        create.creation().orReplace(),
                        create.creation().temporary(),
                        create.creation().ifNotExists()))
                .containsExactly(true, true, false);
        assertThat(parse("DROP VIEW IF EXISTS v"))
                .isEqualTo(new Statement.DropView("DROP VIEW IF EXISTS v", "v", true));
    }

    @Test
    void readsTheOptionsOfExplain() {
        assertThat(options("EXPLAIN SELECT 1")).containsExactly(false, false);
        assertThat(options("EXPLAIN (SELECT 1)")).containsExactly(false, false);
        assertThat(options("EXPLAIN ANALYZE FROM t")).containsExactly(true, false);
        assertThat(options("EXPLAIN (kernels) SELECT 1")).containsExactly(false, true);
        assertThat(options("EXPLAIN (ANALYZE, KERNELS) SELECT 1")).containsExactly(true, true);
    }

    @Test
    void readsSettings() {
        assertThat(ScriptParser.parse(
                        "SET A = 'x'; SET SESSION b TO -2; SET c = off; SET d = ON; SET e = DEFAULT; RESET f"))
                .map(statement -> ((Statement.Set) statement).name() + "=" + ((Statement.Set) statement).value())
                .containsExactly("a=x", "b=-2", "c=off", "d=on", "e=null", "f=null");
    }

    @Test
    void describesTablesFilesAndQueries() {
        assertThat(ScriptParser.parse("DESCRIBE t; DESC 'x.parquet'; DESCRIBE SELECT 1"))
                .hasSize(3)
                .hasOnlyElementsOfType(Statement.Select.class);
    }

    private static List<Boolean> options(String sql) {
        var explain = (Statement.Explain) parse(sql);
        return List.of(explain.analyze(), explain.kernels());
    }

    private static Statement parse(String sql) {
        return ScriptParser.parse(sql).getFirst();
    }
}
