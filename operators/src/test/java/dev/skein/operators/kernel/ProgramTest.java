package dev.skein.operators.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.operators.ExecutionOptions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/// What the differential tests cannot see: which rows may fail, what is fetched, and the form of the results.
final class ProgramTest {
    private static final ExecutionOptions FUSED = new ExecutionOptions(Batch.MAX_ROWS, 0, false);
    private static final Sql NUMBER = column(Type.BIGINT);
    private static final Sql TEXT = column(Type.VARCHAR);
    private static final Sql IS_ZERO = NUMBER.compare(Comparison.EQUAL, Sql.integer(0));
    private static final Sql QUOTIENT = Sql.call("//", Sql.integer(6), NUMBER);
    private static final Sql IS_THREE = QUOTIENT.compare(Comparison.EQUAL, Sql.integer(3));

    @Test
    void excludedRowsDoNotFail() {
        Batch batch = numbers(Type.BIGINT, 0, 2, 3);
        Sql notZero = Sql.call("not", IS_ZERO);
        assertThat(values(Sql.choice(List.of(IS_ZERO), List.of(NUMBER, QUOTIENT)), batch))
                .isEqualTo(ints(0, 3, 2));
        assertThat(values(Sql.and(List.of(notZero, IS_THREE)), batch)).isEqualTo(ints(0, 1, 0));
        assertThat(values(Sql.or(List.of(IS_ZERO, IS_THREE)), batch)).isEqualTo(ints(1, 1, 0));
        assertThat(values(Sql.coalesce(List.of(NUMBER, QUOTIENT)), batch)).isEqualTo(ints(0, 2, 3));
        assertThat(select(batch, Sql.or(List.of(IS_ZERO, IS_THREE)))).containsExactly(0, 1);
        assertThat(select(batch, notZero, IS_THREE)).containsExactly(1);
        assertFails(ErrorCode.INVALID_INPUT, "Division by zero", () -> select(batch, IS_THREE, notZero));
    }

    @Test
    void overflowIsAnError() {
        Sql integer = column(Type.INTEGER);
        assertFails(
                ErrorCode.OVERFLOW,
                "INTEGER",
                () -> values(Sql.call("*", integer, integer), numbers(Type.INTEGER, 1, 46_341)));
        assertFails(
                ErrorCode.CONVERSION,
                "300 to TINYINT",
                () -> values(integer.cast(Type.TINYINT, false), numbers(Type.INTEGER, 1, 300)));
    }

    @Test
    void wideResultsStayNarrowWhileTheyFit() {
        Sql square = Sql.call("*", column(Type.HUGEINT), column(Type.HUGEINT));
        assertThat(evaluate(square, numbers(Type.HUGEINT, 2, 3))).isInstanceOfSatisfying(LongVector.class, result -> {
            assertThat(result.min()).isEqualTo(4);
            assertThat(result.max()).isEqualTo(9);
        });
        Vector wide = evaluate(square, numbers(Type.HUGEINT, 2, 1L << 40));
        assertThat(wide).isInstanceOf(WideVector.class);
        assertThat(wide.value(1)).isEqualTo(Value.wide(BigInteger.ONE.shiftLeft(80)));
    }

    @Test
    void aYearHasTheBoundsOfItsDates() {
        LongVector years = (LongVector) evaluate(Sql.call("year", column(Type.DATE)), numbers(Type.DATE, 0, 11_000));
        assertThat(List.of(years.min(), years.max())).containsExactly(1970L, 2000L);
    }

    @Test
    void anUnusedDictionaryEntryDoesNotFail() {
        Sql number = TEXT.cast(Type.INTEGER, false);
        List<List<Value>> column = List.of(List.of(Value.text("1"), Value.text("one"), Value.text("2")));
        assertThat(values(number, Inputs.of(List.of(Type.VARCHAR), column, List.of(0, 2, 0), true)))
                .isEqualTo(ints(1, 2, 1));
        assertFails(
                ErrorCode.CONVERSION,
                "'one'",
                () -> values(number, Inputs.of(List.of(Type.VARCHAR), column, List.of(0, 1), true)));
    }

    @Test
    void textResultsStayDictionaryCoded() {
        Evaluator evaluator =
                Program.compile(List.of(Sql.call("upper", TEXT).expr()), FUSED).newEvaluator();
        Batch batch = batch(Type.VARCHAR, 4, row -> Value.text(row % 2 == 0 ? "a" : "b"));
        var first = ((DictionaryVector) evaluator.evaluate(batch).column(0)).dictionary();
        var second = (DictionaryVector) evaluator.evaluate(batch).column(0);
        assertThat(second.dictionary()).isSameAs(first);
        assertThat(second.value(1)).isEqualTo(Value.text("B"));
        Sql label = Sql.choice(List.of(IS_ZERO), List.of(Sql.text("none"), Sql.text("some")));
        assertThat(evaluate(label, numbers(Type.BIGINT, 0, 1))).isInstanceOf(DictionaryVector.class);
    }

    @Test
    void aColumnIsFetchedOnlyForTheRowsAskedFor() {
        List<Integer> fetched = new ArrayList<>();
        Batch input = new LazyBatch() {
            {
                reset(100);
            }

            @Override
            protected Vector fetch(int column, VectorBuffer into) {
                fetched.add(rowCount());
                return into.longs(rowCount());
            }

            @Override
            protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
                fetched.add(count);
                return into.longs(count);
            }
        };
        Batch output = Program.compile(List.of(NUMBER.expr(), QUOTIENT.expr()), FUSED)
                .newEvaluator()
                .evaluate(input);
        output.gather(0, new int[] {3, 7}, 2, new VectorBuffer());
        assertThat(fetched).containsExactly(2);
    }

    @Test
    void equalExpressionsShareAVectorUnlessVolatile() {
        List<Expr> expressions = List.of(
                Sql.call("abs", NUMBER).expr(),
                Sql.call("abs", NUMBER).expr(),
                Sql.call("random").expr(),
                Sql.call("random").expr());
        Batch output = Program.compile(expressions, FUSED).newEvaluator().evaluate(numbers(Type.BIGINT, 1));
        assertThat(output.column(0)).isSameAs(output.column(1));
        assertThat(output.column(2)).isNotSameAs(output.column(3));
    }

    @Test
    void longListsAreSearched() {
        for (long step : new long[] {3, 1L << 40}) {
            List<Value> list = IntStream.range(0, 20_000)
                    .<Value>mapToObj(i -> new Value.Int(i * step))
                    .toList();
            Batch batch = numbers(Type.BIGINT, -step, 0, 1, 19_999 * step, 20_000 * step, Long.MIN_VALUE);
            assertThat(select(batch, new Sql("", new Expr.In(NUMBER.expr(), list))))
                    .containsExactly(1, 3);
        }
        List<Value> names = IntStream.range(0, 20_000)
                .mapToObj(i -> Value.text("customer " + 2 * i))
                .toList();
        Batch batch = batch(Type.VARCHAR, 4, row -> Value.text("customer " + (39_997 + row)));
        assertThat(select(batch, new Sql("", new Expr.In(TEXT.expr(), names)))).containsExactly(1);
    }

    @Test
    void aLongExpressionIsSplitIntoKernels() {
        Sql sum = NUMBER;
        for (int i = 0; i < 200; i++) {
            sum = Sql.call("+", sum, Sql.integer(1));
        }
        assertThat(values(sum, numbers(Type.BIGINT, 1))).isEqualTo(ints(201));
        assertThat(Program.compile(List.of(sum.expr()), FUSED)
                        .describe()
                        .lines()
                        .filter(line -> line.contains("for i")))
                .hasSize(Math.ceilDiv(200, FastLoop.MAX_CALLS));
        assertThat(values(Sql.call("concat", Collections.nCopies(2_000, NUMBER)), numbers(Type.BIGINT, 7)))
                .containsExactly(Value.text("7".repeat(2_000)));
    }

    @Test
    void describesTheFusedKernel() {
        Sql product = Sql.call("*", NUMBER, Sql.call("-", Sql.integer(1), NUMBER));
        assertThat(Program.compile(List.of(product.expr()), FUSED).describe()).isEqualTo("""
                for i: out[i] = multiplyUnchecked(v0[i], subtractUnchecked($0, v1[i]))  -- if bounds allow, else multiply
                  column 0
                  literal 1
                  column 0
                """);
    }

    @Test
    void badPatternsAndCallsAreRefused() {
        Batch batch = batch(Type.VARCHAR, 1, _ -> Value.text("a"));
        assertFails(
                ErrorCode.INVALID_INPUT,
                "must not end",
                () -> values(Sql.call("like", TEXT, Sql.text("a$"), Sql.text("$")), batch));
        assertFails(ErrorCode.BINDER, "(VARCHAR)", () -> Sql.call("length", NUMBER));
        assertFails(
                ErrorCode.CONVERSION,
                "fortnight",
                () -> Sql.call("date_part", Sql.text("fortnight"), column(Type.DATE)));
    }

    private static void assertFails(ErrorCode code, String message, ThrowingCallable action) {
        assertThatThrownBy(action)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SkeinException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }

    private static Sql column(Type type) {
        return new Sql("c", new Expr.Column(0, type));
    }

    private static Batch numbers(Type type, long... values) {
        return batch(type, values.length, row -> new Value.Int(values[row]));
    }

    private static Batch batch(Type type, int count, IntFunction<Value> value) {
        List<Integer> rows = IntStream.range(0, count).boxed().toList();
        return Inputs.of(
                List.of(type), List.of(IntStream.range(0, count).mapToObj(value).toList()), rows, true);
    }

    private static List<Value> ints(long... values) {
        return Arrays.stream(values).<Value>mapToObj(Value.Int::new).toList();
    }

    private static Vector evaluate(Sql sql, Batch batch) {
        return Program.compile(List.of(sql.expr()), FUSED)
                .newEvaluator()
                .evaluate(batch)
                .column(0);
    }

    private static List<Value> values(Sql sql, Batch batch) {
        return Inputs.values(evaluate(sql, batch), batch.rowCount());
    }

    private static int[] select(Batch batch, Sql... conjuncts) {
        Selector selector = Predicate.compile(
                        Arrays.stream(conjuncts).map(Sql::expr).toList(), FUSED)
                .newSelector();
        int[] selected = new int[batch.rowCount()];
        int count = 0;
        // Often enough for conjuncts to change places.
        for (int i = 0; i < 10; i++) {
            count = selector.select(batch, selected);
        }
        return Arrays.copyOf(selected, count);
    }
}
