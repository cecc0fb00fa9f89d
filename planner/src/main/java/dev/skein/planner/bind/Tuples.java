package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.OrderKeys;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/// Packs what an aggregate reads into the one column that feeds a state.
final class Tuples {
    record Key(RexNode value, boolean descending, boolean nullsFirst) {}

    private Tuples() {}

    static RexNode of(List<RexNode> fields) {
        return Calls.function(
                "row",
                true,
                fields,
                Type.tuple(fields.stream().map(RelTypes::typeOf).toList()));
    }

    /// A tuple of the value and, if there is an order, its key.
    static RexNode keyed(RexNode value, List<Key> order) {
        if (order.isEmpty()) {
            return of(List.of(value));
        }
        StringBuilder letters = new StringBuilder();
        order.forEach(key -> letters.append(OrderKeys.letter(key.descending, key.nullsFirst)));
        List<RexNode> arguments = List.of(
                of(order.stream().map(Key::value).toList()), Literals.of(Type.VARCHAR, Value.text(letters.toString())));
        return of(List.of(value, Calls.function(OrderKeys.FUNCTION, true, arguments, Type.BLOB)));
    }

    /// NULL where any of `needed` is.
    static RexNode unlessNull(List<RexNode> needed, RexNode value) {
        if (needed.isEmpty()) {
            return value;
        }
        RexNode missing = Calls.or(needed.stream().map(Calls::isNull).toList());
        return Calls.choice(List.of(missing, Literals.of(RelTypes.typeOf(value), Value.NULL), value));
    }
}
