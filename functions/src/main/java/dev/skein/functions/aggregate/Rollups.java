package dev.skein.functions.aggregate;

import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Functions that only the planner calls, with which one aggregate node hands its states to a coarser one.
///
/// `state:KIND(x)` is a state itself. `merged:N:NAME` takes N NULLs of the types of NAME's arguments, and then its
/// states, and gives what NAME gives for all the rows behind those.
public final class Rollups {
    private static final String STATE = "state:";
    private static final String MERGED = "merged:";

    /// One state of a call: the function that computes it from an argument (-1 for none), and the one that merges it.
    public record Part(String function, int argument, String merger, Type type) {}

    private Rollups() {}

    /// Merging groups would lose the order of their rows.
    public static boolean allows(String name, List<Type> arguments) {
        return Aggregates.define(name, arguments).states().stream().noneMatch(State::followsOrder);
    }

    public static List<Part> states(String name, List<Type> arguments) {
        Aggregate aggregate = Aggregates.define(name, arguments);
        List<Part> parts = new ArrayList<>();
        for (State state : aggregate.states()) {
            int argument =
                    state.kind() == State.Kind.ROWS ? -1 : aggregate.sources().get(parts.size());
            parts.add(new Part(nameOf(state), argument, nameOf(state.merger()), state.type()));
        }
        return parts;
    }

    public static String merged(String name, int argumentCount) {
        return MERGED + argumentCount + ":" + name;
    }

    static @Nullable Aggregate define(String name, List<Type> arguments) {
        String[] parts = name.split(":", -1);
        if (name.startsWith(STATE)) {
            State.Kind kind = State.Kind.valueOf(parts[1].toUpperCase(Locale.ROOT));
            State state = new State(kind, arguments.isEmpty() ? Type.NULL : arguments.getFirst());
            return new Aggregate(state.type(), List.of(state), Finishers.IDENTITY);
        }
        if (!name.startsWith(MERGED)) {
            return null;
        }
        int count = Integer.parseInt(parts[1]);
        Aggregate whole = Aggregates.define(parts[2], arguments.subList(0, count));
        return new Aggregate(
                whole.result(),
                whole.states().stream().map(State::merger).toList(),
                IntStream.range(count, arguments.size()).boxed().toList(),
                whole.finisher());
    }

    private static String nameOf(State state) {
        return STATE + Aggregates.nameOf(state.kind());
    }
}
