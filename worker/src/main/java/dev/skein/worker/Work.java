package dev.skein.worker;

import java.util.List;
import java.util.function.Supplier;

/// An item in the list that a query works through.
sealed interface Work permits Pipeline, Work.Loop {

    /// Stays at the head of the list, after each of its rounds, until it gives an empty one.
    record Loop(Supplier<List<Work>> nextRound) implements Work {}
}
