package dev.skein.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Exprs;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Project;
import org.junit.jupiter.api.Test;

/// What the binder promises to the catalog and the optimizer.
class PlanShapeTest {
    private final TestCatalog catalog = new TestCatalog();

    @Test
    void opensEachTableAndListOfFilesOnce() {
        catalog.bind("""
                SELECT (SELECT 1 FROM Items), x.weight
                FROM items, 'data/x.parquet', read_parquet('data/x.parquet'), read_parquet(['a', 'b*']) p""");
        assertThat(catalog.opened()).containsExactly("items", "data/x.parquet", "a+b*");
    }

    @Test
    void readsTheOtherColumnsOfATableWithAnUnreadableOne() {
        assertThat(catalog.bind("SELECT * EXCLUDE (tags), count(*) AS n FROM nested x GROUP BY id")
                        .names())
                .containsExactly("id", "n");
    }

    @Test
    void sharesOnlyUncorrelatedCommonTablesThatAreUsedTwice() {
        assertThat(plan("WITH c AS (FROM parts) FROM c, c d"))
                .contains("SharedScan")
                .doesNotContain("SourceScan");
        assertThat(plan("WITH c AS (FROM parts) FROM c")).doesNotContain("SharedScan");
        assertThat(plan("SELECT (WITH c AS (SELECT big), d AS (FROM c) SELECT 1 FROM d, d e) FROM items"))
                .doesNotContain("SharedScan");
    }

    @Test
    void givesEachNodeItsOwnCorrelationVariable() {
        String plan = plan("SELECT (SELECT big) FROM items WHERE (SELECT (SELECT id)) = 1 GROUP BY big");
        assertThat(plan.lines()
                        .filter(line -> line.contains("variablesSet"))
                        .map(line -> line.replaceAll(".*variablesSet=\\[+(\\$cor\\d+).*", "$1")))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void makesOneFlatListOfConstants() {
        Project project = (Project)
                catalog.bind("SELECT big IN (3, NULL, 3, -1) FROM items").plan();
        assertThat(Exprs.from(project.getProjects()))
                .containsExactly(new Expr.In(
                        new Expr.Column(1, Type.BIGINT), List.of(new Value.Int(3), Value.NULL, new Value.Int(-1))));
    }

    private String plan(String sql) {
        return RelOptUtil.toString(catalog.bind(sql).plan());
    }
}
