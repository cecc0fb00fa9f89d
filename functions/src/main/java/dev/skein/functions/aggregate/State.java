package dev.skein.functions.aggregate;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;

/// One running value per group, fed by a column of type `input`.
public record State(Kind kind, Type input) {
    static final State ROWS = new State(Kind.ROWS, Type.NULL);

    public enum Kind {
        /// Counts rows, and reads no column.
        ROWS,
        /// Counts the rows at which the column is NULL.
        NULLS,
        /// Adds up partial counts.
        COUNTS,
        SUM,
        /// Sums of the parts of intervals.
        MONTHS,
        DAYS,
        MICROS,
        FLOAT_SUM,
        /// Exact sums of the powers of doubles, and of the products of pairs.
        SQUARES,
        CUBES,
        FOURTH_POWERS,
        PRODUCTS,
        PRODUCT,
        BIT_AND,
        BIT_OR,
        BIT_XOR,
        MIN,
        MAX,
        FIRST,
        LAST,
        /// Of tuples of a value and an [order key][OrderKeys]: the first with the least key, or the last with the
        /// greatest.
        FIRST_BY_KEY,
        LAST_BY_KEY,
        /// All values, for a function that does not depend on their order, and for one that does.
        BAG,
        SEQUENCE,
        /// Joins partial bags or sequences.
        CONCATENATION
    }

    /// The type of the column that holds this state.
    public Type type() {
        return switch (kind) {
            case ROWS, NULLS, COUNTS -> Type.BIGINT;
            case SUM, MONTHS, DAYS, MICROS -> Type.HUGEINT;
            case FLOAT_SUM, SQUARES, CUBES, FOURTH_POWERS, PRODUCTS, BAG, SEQUENCE, CONCATENATION -> Type.BLOB;
            default -> input;
        };
    }

    /// The state that merges a column of partial states like this one.
    public State merger() {
        Kind merging = switch (kind) {
            case ROWS, NULLS -> Kind.COUNTS;
            case MONTHS, DAYS, MICROS -> Kind.SUM;
            case SQUARES, CUBES, FOURTH_POWERS, PRODUCTS -> Kind.FLOAT_SUM;
            case BAG, SEQUENCE -> Kind.CONCATENATION;
            default -> kind;
        };
        return new State(merging, type());
    }

    /// A count is 0 for a group that fed it nothing; any other state is NULL.
    public boolean isCount() {
        return kind == Kind.ROWS || kind == Kind.NULLS || kind == Kind.COUNTS;
    }

    /// Whether it chooses one of its values.
    public boolean ignoresRepeats() {
        return switch (kind) {
            case MIN, MAX, FIRST, LAST, FIRST_BY_KEY, LAST_BY_KEY -> true;
            default -> false;
        };
    }

    /// Whether the order of the rows can change it.
    public boolean followsOrder() {
        return kind == Kind.PRODUCT || keepsValues() || (ignoresRepeats() && kind != Kind.MIN && kind != Kind.MAX);
    }

    /// Whether users expect it to follow the source's order. `first` reads tuples, and `any_value` need not.
    public boolean showsOrder() {
        return kind == Kind.SEQUENCE || kind == Kind.LAST || (kind == Kind.FIRST && input.isTuple());
    }

    /// Whether it grows with the rows that it is fed.
    public boolean keepsValues() {
        return kind == Kind.BAG || kind == Kind.SEQUENCE || kind == Kind.CONCATENATION;
    }

    public Accumulator newAccumulator() {
        return switch (kind) {
            case ROWS, NULLS -> new Count();
            case COUNTS, SUM -> new IntegerSum();
            case MONTHS, DAYS, MICROS -> new IntervalPartSum(kind);
            case FLOAT_SUM -> new FloatSum(1);
            case SQUARES -> new FloatSum(2);
            case CUBES -> new FloatSum(3);
            case FOURTH_POWERS -> new FloatSum(4);
            case PRODUCTS -> new FloatSum(FloatSum.OF_PAIRS);
            case PRODUCT -> new Product();
            case BIT_AND, BIT_OR, BIT_XOR -> new BitFold(kind, input.layout());
            case MIN -> chosen(Choice.LEAST);
            case MAX -> chosen(Choice.GREATEST);
            case FIRST -> chosen(Choice.FIRST);
            case LAST -> new ChosenBytes(Choice.LAST, false);
            case FIRST_BY_KEY -> new ChosenBytes(Choice.LEAST, true);
            case LAST_BY_KEY -> new ChosenBytes(Choice.LAST_GREATEST, true);
            case BAG, SEQUENCE -> new Collected(input.layout(), true);
            case CONCATENATION -> new Collected(Layout.BYTES, false);
        };
    }

    private Accumulator chosen(Choice choice) {
        return input.layout() == Layout.BYTES
                ? new ChosenBytes(choice, false)
                : new ChosenNumber(choice, input.layout());
    }
}
