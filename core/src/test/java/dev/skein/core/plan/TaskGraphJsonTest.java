package dev.skein.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.PlanNode.JoinKey;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskGraphJsonTest {
    private static final List<Type> TYPES = List.of(Type.BIGINT);
    private static final Expr COLUMN = new Expr.Column(0, Type.BIGINT);

    @Test
    void everyNodeExpressionAndValueSurvives() {
        assertThat(TaskGraphJson.read(TaskGraphJson.write(graph()))).isEqualTo(graph());
    }

    @Test
    void anotherVersionIsRefused() {
        String json = TaskGraphJson.write(graph()).replaceFirst("\"version\":\\d+", "\"version\":99");
        assertThatThrownBy(() -> TaskGraphJson.read(json)).hasMessageContaining("format version 99");
    }

    @Test
    void malformedTextIsInvalidInput() {
        String json = TaskGraphJson.write(graph());
        for (String broken : List.of(
                "",
                json.substring(0, json.length() / 2),
                json.replace("\"Scan\"", "\"java.io.File\""),
                json.replace("int:", "int:x"),
                "{\"version\":" + TaskGraphJson.VERSION + "}")) {
            assertThatThrownBy(() -> TaskGraphJson.read(broken))
                    .isInstanceOfSatisfying(
                            SkeinException.class,
                            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.INVALID_INPUT));
        }
    }

    private static TaskGraph graph() {
        List<Value> values = List.of(
                Value.NULL,
                new Value.Int(Long.MIN_VALUE),
                new Value.Real(-0.0),
                new Value.Real(Double.NaN),
                new Value.Real(Double.MIN_VALUE),
                Value.wide(Long.MIN_VALUE, -1),
                Value.text(""),
                new Value.Bytes(new byte[] {0, -1, ':'}));
        Expr literal = new Expr.Literal(Value.NULL, Type.BIGINT);
        Expr condition = new Expr.And(List.of(
                new Expr.Or(List.of(new Expr.IsNull(COLUMN), new Expr.In(COLUMN, values))),
                new Expr.Compare(Comparison.LESS, COLUMN, literal)));
        Expr choice = new Expr.Case(
                List.of(
                        condition,
                        new Expr.Coalesce(List.of(COLUMN, literal), Type.BIGINT),
                        new Expr.Call(
                                "negate", List.of(new Expr.Cast(COLUMN, Type.decimal(38, 2), true)), Type.BIGINT)),
                Type.BIGINT);
        List<Field> fields = List.of(new Field("ж\"", Type.BIGINT));
        TableSpec table = new TableSpec("t", fields, List.of(new TableSpec.FileVersion("/t.parquet", 12, "v")));
        PlanNode union = new PlanNode.UnionAll(
                3,
                List.of(
                        new PlanNode.Scan(0, table, List.of(0), List.of(condition)),
                        new PlanNode.Values(
                                1, TYPES, values.stream().map(List::of).toList()),
                        new PlanNode.Range(2, 5, -1, 3)));
        PlanNode join = new PlanNode.HashJoin(
                6,
                JoinKind.BUILD_SEMI,
                new PlanNode.Receive(4, 0, TYPES),
                new PlanNode.Receive(5, 0, TYPES),
                List.of(new JoinKey(0, 0, true)),
                List.of(condition));
        PlanNode aggregate = new PlanNode.Aggregate(
                9,
                new PlanNode.Project(8, new PlanNode.Filter(7, join, condition), List.of(choice)),
                List.of(),
                List.of(new AggregateCall("count", List.of(0), true, AggregateCall.NO_FILTER, Type.BIGINT)));
        List<SortKey> order = List.of(new SortKey(0, true, false));
        PlanNode root = new PlanNode.Limit(11, new PlanNode.Sort(10, aggregate, order, 3), 1, PlanNode.NO_LIMIT);
        return new TaskGraph(
                fields,
                List.of(
                        new TaskGraph.Stage(
                                0,
                                union,
                                new ExchangeContract(TYPES, Distribution.SHARED, List.of(), List.of(), true),
                                TaskGraph.Placement.EVERY_WORKER),
                        new TaskGraph.Stage(
                                1,
                                root,
                                new ExchangeContract(TYPES, Distribution.GATHER, List.of(), order, false),
                                TaskGraph.Placement.ONE_WORKER)),
                List.of(new TaskGraph.FilterEdge(6, 0, 0, 0)));
    }
}
