package dev.skein.functions.aggregate;

import dev.skein.core.type.Type;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.List;

/// An aggregate function for one argument type.
public record Aggregate(Type result, List<State> states, Finisher finisher) {
    /// Makes the results of `count` groups from their states, given in the order of `states`.
    public interface Finisher {
        Vector finish(Vector[] states, int count, VectorBuffer into);
    }
}
