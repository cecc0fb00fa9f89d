package dev.skein.operators.sort;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// A sort's order for single rows of values, such as a threshold or the start of a range.
public final class RowOrder {
    private RowOrder() {}

    /// Compares lists that hold a value for each key.
    public static Comparator<List<Value>> comparator(List<SortKey> keys) {
        return (left, right) -> {
            int order = 0;
            for (int index = 0; order == 0 && index < keys.size(); index++) {
                order = compare(keys.get(index), left.get(index), right.get(index));
            }
            return order;
        };
    }

    private static int compare(SortKey key, Value left, Value right) {
        if (left.isNull() || right.isNull()) {
            return Boolean.compare(left.isNull() != key.nullsFirst(), right.isNull() != key.nullsFirst());
        }
        return key.descending() ? ValueOrder.compare(right, left) : ValueOrder.compare(left, right);
    }

    /// The condition that a row comes before the one whose keys are `bound` or, with `orTied`, not after it.
    public static Expr before(List<SortKey> keys, List<Type> types, List<Value> bound, boolean orTied) {
        List<Expr> alternatives = new ArrayList<>();
        List<Expr> tiedSoFar = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            SortKey key = keys.get(index);
            Expr column = new Expr.Column(key.column(), types.get(key.column()));
            Expr.Literal value = new Expr.Literal(bound.get(index), column.type());
            List<Expr> terms = new ArrayList<>(tiedSoFar);
            terms.add(before(key, column, value, orTied && index == keys.size() - 1));
            alternatives.add(terms.size() == 1 ? terms.getFirst() : new Expr.And(terms));
            tiedSoFar.add(new Expr.Compare(Comparison.NOT_DISTINCT, column, value));
        }
        return alternatives.size() == 1 ? alternatives.getFirst() : new Expr.Or(alternatives);
    }

    private static Expr before(SortKey key, Expr column, Expr.Literal value, boolean orTied) {
        Expr isNull = new Expr.IsNull(column);
        if (value.value().isNull()) {
            if (key.nullsFirst() != orTied) {
                return new Expr.Literal(orTied ? Value.TRUE : Value.FALSE, Type.BOOLEAN);
            }
            return orTied ? isNull : new Expr.Compare(Comparison.DISTINCT, column, value);
        }
        Comparison comparison = orTied ? Comparison.LESS_OR_EQUAL : Comparison.LESS;
        Expr before = new Expr.Compare(key.descending() ? comparison.mirrored() : comparison, column, value);
        return key.nullsFirst() ? new Expr.Or(List.of(before, isNull)) : before;
    }
}
