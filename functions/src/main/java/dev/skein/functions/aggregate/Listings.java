package dev.skein.functions.aggregate;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import dev.skein.functions.aggregate.State.Kind;
import dev.skein.functions.nested.NestedBuilder;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The aggregates that list, join or count all of a group's values.
final class Listings {
    private Listings() {}

    /// A second argument limits the list's length.
    static Aggregate list(List<Type> arguments) {
        return Bag.aggregate(
                Kind.SEQUENCE,
                arguments,
                Type.list(Bag.valueType(arguments.getFirst())),
                Value.NULL,
                (bag, limit) -> bag.list(limit instanceof Value.Int(long count) ? count : Long.MAX_VALUE));
    }

    static Aggregate joined(List<Type> arguments) {
        return Bag.aggregate(Kind.SEQUENCE, arguments, Type.VARCHAR, Value.NULL, (bag, separator) -> {
            if (!(separator instanceof Value.Bytes(byte[] between))) {
                return Value.NULL;
            }
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            for (int index = 0; index < bag.size(); index++) {
                text.write(between, 0, index == 0 ? 0 : between.length);
                text.writeBytes(((Value.Bytes) bag.value(index)).value());
                if (text.size() > NestedBuilder.MAX_BYTES) {
                    throw NestedBuilder.tooLarge();
                }
            }
            return new Value.Bytes(text.toByteArray());
        });
    }

    /// Of values that are equally frequent, the first.
    static Aggregate mode(List<Type> arguments) {
        Type result = Bag.valueType(arguments.getFirst());
        return Bag.aggregate(
                Kind.BAG,
                arguments,
                result,
                Value.NULL,
                (bag, _) -> counts(bag).entrySet().stream()
                        .reduce((best, next) -> next.getValue() > best.getValue() ? next : best)
                        .orElseThrow()
                        .getKey());
    }

    static Aggregate entropy(List<Type> arguments) {
        return Bag.aggregate(Kind.BAG, arguments, Type.DOUBLE, new Value.Real(0), (bag, _) -> {
            double size = bag.size();
            // Sorted, so that the sum does not depend on the order of the rows.
            return new Value.Real(counts(bag).values().stream()
                    .sorted()
                    .mapToDouble(count -> count / size * Math.log(size / count) / Math.log(2))
                    .sum());
        });
    }

    static Aggregate histogram(List<Type> arguments) {
        Type map = Type.map(Bag.valueType(arguments.getFirst()), Type.UBIGINT);
        Comparator<Map.Entry<Value, Integer>> order =
                arguments.getFirst().isTuple() ? (_, _) -> 0 : Map.Entry.comparingByKey(ValueOrder::compare);
        return Bag.aggregate(
                Kind.BAG,
                arguments,
                map,
                Value.NULL,
                (bag, _) -> NestedBuilder.of(
                        map,
                        counts(bag).entrySet().stream()
                                .sorted(order)
                                .<Value>map(entry -> NestedBuilder.of(
                                        map.element(), List.of(entry.getKey(), new Value.Int(entry.getValue()))))
                                .toList()));
    }

    static Aggregate mostFrequent(List<Type> arguments) {
        Type list = Type.list(Bag.valueType(arguments.getFirst()));
        return Bag.aggregate(
                Kind.BAG,
                arguments,
                list,
                Value.NULL,
                (bag, limit) -> NestedBuilder.of(
                        list,
                        counts(bag).entrySet().stream()
                                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                                .limit(((Value.Int) limit).value())
                                .map(Map.Entry::getKey)
                                .toList()));
    }

    private static Map<Value, Integer> counts(Bag bag) {
        Map<Value, Integer> counts = new LinkedHashMap<>();
        for (int index = 0; index < bag.size(); index++) {
            counts.merge(canonical(bag.value(index)), 1, Integer::sum);
        }
        return counts;
    }

    /// Adding zero turns -0.0 into 0.0.
    private static Value canonical(Value value) {
        return value instanceof Value.Real(double real) ? new Value.Real(real + 0.0) : value;
    }
}
