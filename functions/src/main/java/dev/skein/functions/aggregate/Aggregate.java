package dev.skein.functions.aggregate;

import dev.skein.core.type.Type;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Collections;
import java.util.List;

/// An aggregate function for given argument types. DISTINCT applies to the first argument; a call that has it has only
/// constants after that one.
///
/// @param sources for each state, the argument that feeds it
public record Aggregate(Type result, List<State> states, List<Integer> sources, Finisher finisher) {
    public Aggregate(Type result, List<State> states, Finisher finisher) {
        this(result, states, Collections.nCopies(states.size(), 0), finisher);
    }

    /// The feed of a state, for a call that has the given columns.
    public Grouping.Feed feed(int state, List<Integer> arguments, int filter) {
        boolean readsNothing = states.get(state).kind() == State.Kind.ROWS;
        return new Grouping.Feed(
                states.get(state), readsNothing ? Grouping.NO_COLUMN : arguments.get(sources.get(state)), filter);
    }

    /// Makes the results of `count` groups from their states, given in the order of `states`.
    public interface Finisher {
        Vector finish(Vector[] states, int count, VectorBuffer into);
    }
}
