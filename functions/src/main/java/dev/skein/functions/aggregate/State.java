package dev.skein.functions.aggregate;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;

/// One running value per group, fed by a column of type `input`.
public record State(Kind kind, Type input) {
    public enum Kind {
        /// Counts rows, and reads no column.
        ROWS,
        /// Counts the rows at which the column is NULL.
        NULLS,
        /// Adds up partial counts.
        COUNTS,
        SUM,
        FLOAT_SUM,
        MIN,
        MAX,
        FIRST
    }

    /// The type of the column that holds this state.
    public Type type() {
        return switch (kind) {
            case ROWS, NULLS, COUNTS -> Type.BIGINT;
            case SUM -> Type.HUGEINT;
            case FLOAT_SUM -> Type.BLOB;
            case MIN, MAX, FIRST -> input;
        };
    }

    /// The state that merges a column of partial states like this one.
    public State merger() {
        return new State(isCount() ? Kind.COUNTS : kind, type());
    }

    /// A count is 0 for a group that fed it nothing; any other state is NULL.
    public boolean isCount() {
        return kind == Kind.ROWS || kind == Kind.NULLS || kind == Kind.COUNTS;
    }

    public boolean ignoresRepeats() {
        return kind == Kind.MIN || kind == Kind.MAX || kind == Kind.FIRST;
    }

    public Accumulator newAccumulator() {
        return switch (kind) {
            case ROWS, NULLS -> new Count();
            case COUNTS, SUM -> new IntegerSum();
            case FLOAT_SUM -> new FloatSum();
            case MIN, MAX, FIRST -> {
                Choice choice = kind == Kind.MIN ? Choice.LEAST : kind == Kind.MAX ? Choice.GREATEST : Choice.FIRST;
                yield input.layout() == Layout.BYTES
                        ? new ChosenBytes(choice)
                        : new ChosenNumber(choice, input.layout());
            }
        };
    }
}
