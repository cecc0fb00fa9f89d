package dev.skein.core.plan;

import org.jspecify.annotations.Nullable;

/// What a hash join emits. A pair of rows matches when the keys are equal and the residual is true. Unless stated
/// otherwise, the join's columns are the probe side's and then the build side's.
public enum JoinKind {
    INNER,
    /// Matches, and unmatched probe rows padded with NULLs.
    PROBE_OUTER,
    /// Matches, and unmatched build rows padded with NULLs.
    BUILD_OUTER,
    FULL_OUTER,
    /// As [#PROBE_OUTER], but a second match for a probe row is an error: a scalar subquery.
    SINGLE,
    /// Probe rows with a match; the probe side's columns only.
    PROBE_SEMI,
    /// Probe rows without a match; the probe side's columns only.
    PROBE_ANTI,
    /// Build rows with a match; the build side's columns only.
    BUILD_SEMI,
    /// Build rows without a match; the build side's columns only.
    BUILD_ANTI,
    /// Every probe row and one more column: TRUE with a match, else NULL if the residual was NULL for a build row with
    /// equal keys, else FALSE.
    MARK,
    /// As [#MARK], for `key IN (build side)` with its rules for NULL. One key, and no residual.
    MARK_IN,
    /// Every probe row, unprobed. The build side, which has only the keys, serves the join's filter edges and no more.
    FILTER_ONLY;

    public boolean emitsProbeColumns() {
        return this != BUILD_SEMI && this != BUILD_ANTI;
    }

    public boolean emitsBuildColumns() {
        return this != PROBE_SEMI && this != PROBE_ANTI && this != FILTER_ONLY && !emitsMark();
    }

    /// Whether it emits build rows after all probing, by whether they have matched.
    public boolean emitsBuildRowsByMatch() {
        return this == BUILD_OUTER || this == FULL_OUTER || !emitsProbeColumns();
    }

    public boolean emitsMark() {
        return this == MARK || this == MARK_IN;
    }

    /// The kind that gives the same rows with the two sides exchanged, if there is one.
    public @Nullable JoinKind mirrored() {
        return switch (this) {
            case INNER, FULL_OUTER -> this;
            case PROBE_OUTER -> BUILD_OUTER;
            case BUILD_OUTER -> PROBE_OUTER;
            case PROBE_SEMI -> BUILD_SEMI;
            case BUILD_SEMI -> PROBE_SEMI;
            case PROBE_ANTI -> BUILD_ANTI;
            case BUILD_ANTI -> PROBE_ANTI;
            case SINGLE, MARK, MARK_IN, FILTER_ONLY -> null;
        };
    }

    /// Whether a probe row without a match has no effect, so that a join filter may drop it early.
    public boolean ignoresUnmatchedProbeRows() {
        return switch (this) {
            case INNER, BUILD_OUTER, PROBE_SEMI, BUILD_SEMI, BUILD_ANTI, FILTER_ONLY -> true;
            case PROBE_OUTER, FULL_OUTER, SINGLE, PROBE_ANTI, MARK, MARK_IN -> false;
        };
    }
}
