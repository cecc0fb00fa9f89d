package dev.skein.operators.kernel;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.operators.ExecutionOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Prints the figures in `docs/arch/kernels.md`. Not a test: run its `main`.
final class KernelTimings {
    private static final int ROWS = Batch.MAX_ROWS;
    private static final long NEVER = Long.MAX_VALUE;
    private static final List<String> WORDS =
            List.of("carefully final special deposits sleep ironic requests among the blithely pending packages"
                    .split(" ", -1));

    private final List<Batch> batches = new ArrayList<>();
    private final Random random = new Random(1);

    private KernelTimings() {
        // Enough different batches that the branch predictor cannot learn them.
        for (int i = 0; i < 32; i++) {
            batches.add(Batch.of(ROWS, numbers(10_000_000), numbers(11), numbers(9), numbers(10_000), comments()));
        }
    }

    public static void main(String[] arguments) {
        Sql price = column(0, Samples.MONEY);
        Sql discount = column(1, Samples.MONEY);
        Sql tax = column(2, Samples.MONEY);
        Sql date = column(3, Type.DATE);
        Sql text = column(4, Type.VARCHAR);
        Sql one = Sql.integer(1);
        Sql revenue = Sql.call("*", price, Sql.call("-", one, discount));
        Sql charge = Sql.call("*", revenue, Sql.call("+", one, tax));
        Sql small = discount.compare(Comparison.LESS, tax);
        var timings = new KernelTimings();
        timings.time("a * (1 - b)", revenue);
        timings.time("a * (1 - b) * (1 + c)", charge);
        timings.time("a * (1 - b) - a * c", Sql.call("-", revenue, Sql.call("*", price, tax)));
        timings.time("CASE WHEN b < c THEN a ELSE b END", Sql.choice(List.of(small), List.of(price, discount)));
        timings.time("year(d)", Sql.call("year", date));
        timings.time("substring(s, 1, 2)", Sql.call("substring", text, one, Sql.integer(2)));
        timings.time("WHERE b < c", small);
        timings.time("WHERE b + c < a", Sql.call("+", discount, tax).compare(Comparison.LESS, price));
        timings.time("WHERE s LIKE '%special%requests%'", Sql.call("like", text, Sql.text("%special%requests%")));
        timings.time("WHERE s LIKE '%green%'", Sql.call("like", text, Sql.text("%green%")));
        timings.timeSetUp(charge);
    }

    private void time(String label, Sql sql) {
        boolean filter = label.startsWith("WHERE");
        ToIntFunction<Batch> chain = runner(sql, filter, NEVER);
        ToIntFunction<Batch> fused = runner(sql, filter, 0);
        double chained = best(chain);
        int warmUpBatches = (int) (2e8 / chained / ROWS);
        double first = nanosForEachRow(fused, warmUpBatches);
        double warm = best(fused);
        System.out.printf(
                "%-36s chained %5.2f ns, fused %5.2f ns, warming up %5.1f ms%n",
                label, chained, warm, (first - warm) * warmUpBatches * ROWS / 1e6);
    }

    private void timeSetUp(Sql sql) {
        Batch row = Batch.of(1, numbers(100), numbers(11), numbers(9));
        double micros = ROWS * best(_ -> runner(sql, false, NEVER).applyAsInt(row)) / 1e3;
        System.out.printf("compiling four operators and evaluating one row: %.1f µs%n", micros);
    }

    private double best(ToIntFunction<Batch> runner) {
        double best = Double.MAX_VALUE;
        long deadline = System.nanoTime() + 600_000_000;
        while (System.nanoTime() < deadline) {
            best = Math.min(best, nanosForEachRow(runner, 500));
        }
        return best;
    }

    private double nanosForEachRow(ToIntFunction<Batch> runner, int batchCount) {
        long start = System.nanoTime();
        for (int i = 0; i < batchCount; i++) {
            var _ = runner.applyAsInt(batches.get(i % batches.size()));
        }
        return (double) (System.nanoTime() - start) / batchCount / ROWS;
    }

    private static ToIntFunction<Batch> runner(Sql sql, boolean filter, long fuseAfterRows) {
        var options = new ExecutionOptions(ROWS, fuseAfterRows, false);
        if (filter) {
            Selector selector = Predicate.compile(List.of(sql.expr()), options).newSelector();
            int[] selected = new int[ROWS];
            return batch -> selector.select(batch, selected);
        }
        Evaluator evaluator = Program.compile(List.of(sql.expr()), options).newEvaluator();
        return batch -> evaluator.evaluate(batch).column(0).isNull(0) ? 0 : 1;
    }

    private static Sql column(int index, Type type) {
        return new Sql("", new Expr.Column(index, type));
    }

    private Vector numbers(long bound) {
        LongVector vector = new VectorBuffer().longs(ROWS);
        System.arraycopy(random.longs(ROWS, 0, bound).toArray(), 0, vector.values(), 0, ROWS);
        vector.setBounds(0, bound - 1);
        return vector;
    }

    private BytesVector comments() {
        List<Value> comments = Stream.generate(() -> random.ints(random.nextInt(3, 10), 0, WORDS.size())
                        .mapToObj(WORDS::get)
                        .collect(Collectors.joining(" ")))
                .limit(ROWS)
                .map(Value::text)
                .toList();
        return (BytesVector) new VectorBuffer().of(Layout.BYTES, comments);
    }
}
