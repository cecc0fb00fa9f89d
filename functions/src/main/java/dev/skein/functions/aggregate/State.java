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
        FLOAT_SUM,
        /// Exact sums of the powers of doubles.
        SQUARES,
        CUBES,
        FOURTH_POWERS,
        MIN,
        MAX,
        FIRST
    }

    /// The type of the column that holds this state.
    public Type type() {
        return switch (kind) {
            case ROWS, NULLS, COUNTS -> Type.BIGINT;
            case SUM -> Type.HUGEINT;
            case FLOAT_SUM, SQUARES, CUBES, FOURTH_POWERS -> Type.BLOB;
            case MIN, MAX, FIRST -> input;
        };
    }

    /// The state that merges a column of partial states like this one.
    public State merger() {
        Kind merging =
                switch (kind) {
                    case ROWS, NULLS -> Kind.COUNTS;
                    case SQUARES, CUBES, FOURTH_POWERS -> Kind.FLOAT_SUM;
                    default -> kind;
                };
        return new State(merging, type());
    }

    /// A count is 0 for a group that fed it nothing; any other state is NULL.
    public boolean isCount() {
        return kind == Kind.ROWS || kind == Kind.NULLS || kind == Kind.COUNTS;
    }

    public boolean ignoresRepeats() {
        return kind == Kind.MIN || kind == Kind.MAX || kind == Kind.FIRST;
    }

    public boolean followsOrder() {
        return kind == Kind.FIRST;
    }

    /// Whether it grows with the rows that it is fed.
    public boolean keepsValues() {
        return false;
    }

    public Accumulator newAccumulator() {
        return switch (kind) {
            case ROWS, NULLS -> new Count();
            case COUNTS, SUM -> new IntegerSum();
            case FLOAT_SUM -> new FloatSum(1);
            case SQUARES -> new FloatSum(2);
            case CUBES -> new FloatSum(3);
            case FOURTH_POWERS -> new FloatSum(4);
            case MIN, MAX, FIRST -> {
                Choice choice = kind == Kind.MIN ? Choice.LEAST : kind == Kind.MAX ? Choice.GREATEST : Choice.FIRST;
                yield input.layout() == Layout.BYTES
                        ? new ChosenBytes(choice)
                        : new ChosenNumber(choice, input.layout());
            }
        };
    }
}
