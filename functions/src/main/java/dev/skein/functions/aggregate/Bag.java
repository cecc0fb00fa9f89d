package dev.skein.functions.aggregate;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Words;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.nested.NestedBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// Reads one group's [Collected] values. If they are tuples, it reads their first fields, in the order of their
/// [keys][OrderKeys] if they have any.
final class Bag {
    /// Makes a group's result from its values and from the constant that the call has after them, or NULL.
    interface Summary {
        Value of(Bag bag, Value constant);
    }

    private final Type input;
    private final byte[] data;
    private final int start;
    private final int size;
    /// Where each byte string starts.
    private final int[] offsets;

    private Bag(Type input, byte[] data, int start, int length) {
        this.input = input;
        this.data = data;
        this.start = start;
        this.offsets = input.layout() == Layout.BYTES ? offsets(length) : new int[0];
        this.size = input.layout() == Layout.BYTES ? offsets.length : length / width();
    }

    /// An aggregate that collects its first argument, and may have a constant as its second.
    static Aggregate aggregate(State.Kind kind, List<Type> arguments, Type result, Value ofNothing, Summary summary) {
        Type input = arguments.getFirst();
        boolean keyed = input.isTuple() && input.children().size() > 1;
        List<State> states = new ArrayList<>(List.of(new State(keyed ? State.Kind.BAG : kind, input)));
        arguments.stream().skip(1).forEach(constant -> states.add(new State(State.Kind.FIRST, constant)));
        List<Integer> sources = IntStream.range(0, states.size()).boxed().toList();
        return new Aggregate(result, states, sources, (columns, count, into) -> {
            BytesVector bags = into.asBytes(columns[0], count);
            List<Value> results = new ArrayList<>(count);
            for (int row = 0; row < count; row++) {
                results.add(
                        bags.isNull(row)
                                ? ofNothing
                                : summary.of(
                                        new Bag(input, bags.data(), bags.starts()[row], bags.lengths()[row]),
                                        columns.length > 1 ? columns[1].value(row) : Value.NULL));
            }
            return into.of(result.layout(), results);
        });
    }

    /// The type of the values in a column that feeds a bag.
    static Type valueType(Type input) {
        return input.isTuple() ? input.member(0) : input;
    }

    private int[] offsets(int length) {
        IntStream.Builder found = IntStream.builder();
        for (int at = start + Collected.LENGTH_BYTES;
                at <= start + length;
                at += lengthAt(at) + Collected.LENGTH_BYTES) {
            found.add(at);
        }
        if (!input.isTuple() || input.children().size() == 1) {
            return found.build().toArray();
        }
        return found.build()
                .boxed()
                .sorted((left, right) -> OrderKeys.compare(data, left, data, right))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private int lengthAt(int offset) {
        return (int) Words.get(data, offset - Collected.LENGTH_BYTES);
    }

    private int width() {
        return input.layout() == Layout.WIDE ? 2 * Long.BYTES : Long.BYTES;
    }

    int size() {
        return size;
    }

    Value value(int index) {
        if (input.isTuple()) {
            return Nested.value(input.member(0).layout(), data, offsets[index], 0);
        }
        return switch (input.layout()) {
            case LONG -> new Value.Int(word(index));
            case DOUBLE -> new Value.Real(Double.longBitsToDouble(word(index)));
            case WIDE -> Value.wide(word(2 * index + 1), word(2 * index));
            case BYTES ->
                new Value.Bytes(Arrays.copyOfRange(data, offsets[index], offsets[index] + lengthAt(offsets[index])));
        };
    }

    private long word(int index) {
        return Words.get(data, start + Long.BYTES * index);
    }

    /// A LIST of the first values of a bag of tuples.
    Value list(long limit) {
        Layout layout = input.member(0).layout();
        NestedBuilder list = new NestedBuilder().beginList(layout);
        for (int index = 0; index < Math.min(size, limit); index++) {
            list.add(layout, value(index));
        }
        return list.toValue();
    }

    /// The values by their rank. Tuples are in order already.
    IntFunction<Value> sorted() {
        if (input.isTuple()) {
            return this::value;
        }
        if (input.layout() == Layout.LONG) {
            long[] numbers = new long[size];
            Arrays.setAll(numbers, this::word);
            Arrays.sort(numbers);
            return rank -> new Value.Int(numbers[rank]);
        }
        if (input.layout() == Layout.DOUBLE) {
            double[] numbers = new double[size];
            Arrays.setAll(numbers, index -> Double.longBitsToDouble(word(index)));
            Arrays.sort(numbers);
            return rank -> new Value.Real(numbers[rank]);
        }
        return Quantiles.sorted(size, this::value);
    }
}
