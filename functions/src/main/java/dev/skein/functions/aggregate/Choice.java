package dev.skein.functions.aggregate;

/// Which of a group's values a state keeps.
enum Choice {
    LEAST,
    GREATEST,
    LAST_GREATEST,
    FIRST,
    LAST;

    /// Whether a new value replaces the kept one, given the sign of their comparison.
    boolean prefers(int newComparedToKept) {
        return switch (this) {
            case LEAST -> newComparedToKept < 0;
            case GREATEST -> newComparedToKept > 0;
            case LAST_GREATEST -> newComparedToKept >= 0;
            case FIRST -> false;
            case LAST -> true;
        };
    }
}
