package dev.skein.tests.fuzz;

import java.util.List;
import java.util.SplittableRandom;

/// Seeded choices.
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    /// Half of them small integers, which make joins match.
    Kind kind() {
        return oneIn(2) ? Kind.SMALL : pick(List.of(Kind.values()));
    }
}
