package dev.skein.operators;

import java.util.function.IntConsumer;
import java.util.function.Supplier;

/// A parallel loop over `units` short pieces of work. Each task takes its own worker, with its own scratch memory.
public record Step(int units, Supplier<IntConsumer> worker) {
    public static final Step NONE = new Step(0, () -> _ -> {});
}
