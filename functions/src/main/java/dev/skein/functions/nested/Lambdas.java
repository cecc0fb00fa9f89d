package dev.skein.functions.nested;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.Failures;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs the body of an [Expr.Apply] on batches of elements, with the kernels that any expression has.
public final class Lambdas {
    private Lambdas() {}

    public static Implementation implement(Expr.Apply apply) {
        Implementation implementation = Implementation.overBatches(apply.arguments(), compiler -> {
                    BatchFunction body = compiler.compile(apply.body());
                    return switch (apply.traversal()) {
                        case TRANSFORM, FILTER -> new Mapping(apply, body);
                        case AGGREGATE -> throw new IllegalArgumentException("The kernels run " + apply);
                        case FOLD -> new Reduction(apply, body, null);
                        case REDUCE -> new Reduction(apply, body, compiler.compile(firstValue(apply)));
                    };
                })
                .failingIf(canFail(apply));
        return isVolatile(apply.body()) ? implementation.with(Trait.VOLATILE) : implementation;
    }

    private static Expr firstValue(Expr.Apply apply) {
        Type element = apply.arguments().getFirst().type().element();
        return Implementation.as(new Expr.Column(Expr.Apply.ELEMENT, element), apply.type());
    }

    /// Whether it can fail by itself, whatever its arguments do.
    public static boolean canFail(Expr.Apply apply) {
        return apply.traversal() == Expr.Traversal.REDUCE
                || apply.traversal() == Expr.Traversal.AGGREGATE
                || Failures.canFail(apply.body());
    }

    public static boolean isVolatile(Expr body) {
        return (body instanceof Expr.Call call && !FunctionRegistry.builtIn().isDeterministic(call.function()))
                || (body instanceof Expr.Apply apply && isVolatile(apply.body()))
                || body.children().stream().anyMatch(Lambdas::isVolatile);
    }

    private static final class Mapping implements BatchFunction {
        private final boolean filters;
        private final BatchFunction body;
        private final ElementCursor cursor;
        private final ListCollector collector;
        private final ElementBatch scope;

        Mapping(Expr.Apply apply, BatchFunction body) {
            Type list = apply.arguments().getFirst().type();
            this.body = body;
            filters = apply.traversal() == Expr.Traversal.FILTER;
            cursor = new ElementCursor(list.element().layout());
            collector = new ListCollector(apply.type().element().layout());
            scope = new ElementBatch(list);
        }

        @Override
        public Vector apply(Batch arguments) {
            long total = cursor.open(arguments.column(0), arguments.rowCount());
            collector.begin(arguments.rowCount());
            while (cursor.next((int) Math.min(total, Batch.MAX_ROWS))) {
                scope.moveTo(arguments, cursor.lists(), cursor.rows(), cursor.indexes(), cursor.count());
                if (filters) {
                    keep((LongVector) body.apply(scope));
                } else {
                    collector.add(body.apply(scope), cursor.rows(), cursor.count());
                }
            }
            BytesVector result = collector.finish();
            result.borrowNulls(cursor.lists().nulls());
            return result;
        }

        private void keep(LongVector truth) {
            BytesVector lists = cursor.lists();
            for (int i = 0; i < cursor.count(); i++) {
                if (!truth.isNull(i) && truth.values()[i] != 0) {
                    int row = cursor.rows()[i];
                    collector.at(row).addElement(lists.data(), lists.starts()[row], cursor.indexes()[i]);
                }
            }
        }
    }

    /// Takes one step at a time for all the lists that have an element left. Between steps, each running value is kept
    /// as a STRUCT of one field, since the body's next run overwrites its result.
    private static final class Reduction implements BatchFunction, Batch {
        private final @Nullable BatchFunction first;
        private final BatchFunction body;
        private final Layout layout;
        private final ElementBatch scope;
        private final Elements reader;
        private final NestedBuilder builder = new NestedBuilder();
        private final VectorBuffer conversion = new VectorBuffer();
        private final VectorBuffer finished = new VectorBuffer();
        private final List<VectorBuffer> carried = List.of(VectorBuffer.array(2));
        private Vector running = conversion.longs(0);
        private int[] rows = {};
        private int[] indexes = {};

        /// `first` makes a running value of the first element, if there is no initial one.
        Reduction(Expr.Apply apply, BatchFunction body, @Nullable BatchFunction first) {
            this.first = first;
            this.body = body;
            layout = apply.type().layout();
            scope = new ElementBatch(apply.arguments().getFirst().type());
            reader = new Elements(layout);
        }

        @Override
        public Vector apply(Batch arguments) {
            int count = arguments.rowCount();
            BytesVector lists = conversion.asBytes(arguments.column(0), count);
            if (rows.length < count) {
                rows = new int[count];
                indexes = new int[count];
            }
            Arrays.setAll(rows, row -> row);
            BytesVector results = finished.bytes(count);
            results.borrowNulls(lists.nulls());
            Vector values = first == null ? arguments.column(1) : first.apply(firstElements(arguments, lists));
            for (int step = first == null ? 0 : 1, open = count; open > 0; step++) {
                BytesVector next = carried.get(step % 2).bytes(open);
                int left = 0;
                for (int i = 0; i < open; i++) {
                    builder.beginStruct().add(layout, values, i);
                    if (step < ElementCursor.length(lists, rows[i])) {
                        builder.finish(next, left);
                        indexes[left] = step;
                        rows[left++] = rows[i];
                    } else {
                        builder.finish(results, rows[i]);
                    }
                }
                open = left;
                if (open > 0) {
                    running = reader.field(next, 0, open);
                    scope.moveTo(arguments, lists, rows, indexes, open);
                    values = body.apply(this);
                }
            }
            return reader.field(results, 0, count);
        }

        private Batch firstElements(Batch arguments, BytesVector lists) {
            for (int row = 0; row < arguments.rowCount(); row++) {
                if (!lists.isNull(row) && ElementCursor.length(lists, row) == 0) {
                    throw Formulas.invalid("Cannot perform list_reduce on an empty input list. Give an initial value");
                }
                indexes[row] = 0;
            }
            scope.moveTo(arguments, lists, rows, indexes, arguments.rowCount());
            return scope;
        }

        @Override
        public int rowCount() {
            return scope.rowCount();
        }

        @Override
        public Vector column(int column) {
            return column == Expr.Apply.RUNNING ? running : scope.column(column);
        }
    }
}
