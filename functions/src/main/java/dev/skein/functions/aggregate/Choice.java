package dev.skein.functions.aggregate;

/// Which of a group's values a state keeps.
enum Choice {
    LEAST,
    GREATEST,
    FIRST;

    /// Whether a new value replaces the kept one, given the sign of their comparison.
    boolean prefers(int newComparedToKept) {
        return this == LEAST ? newComparedToKept < 0 : this == GREATEST && newComparedToKept > 0;
    }
}
