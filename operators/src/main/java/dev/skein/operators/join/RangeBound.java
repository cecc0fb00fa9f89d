package dev.skein.operators.join;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Hashes;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.WideVector;
import dev.skein.core.vector.Words;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A conjunct of a join's residual that bounds a build column by a probe column, strictly or not.
///
/// @param upper whether the build column must be the lesser
/// @param buildNullPasses for `bound OR build IS NULL`
/// @param probeNullPasses for `bound OR probe IS NULL`
record RangeBound(int probeColumn, int buildColumn, boolean upper, boolean buildNullPasses, boolean probeNullPasses) {
    private static final int MAX_BOUNDS = 4;

    static List<RangeBound> among(List<Expr> residual, int probeWidth) {
        return residual.stream()
                .map(conjunct -> of(conjunct, null, probeWidth))
                .filter(Objects::nonNull)
                .limit(MAX_BOUNDS)
                .toList();
    }

    private static @Nullable RangeBound of(Expr condition, @Nullable Expr mayBeNull, int probeWidth) {
        if (mayBeNull == null
                && condition instanceof Expr.Or(List<Expr> terms)
                && terms.size() == 2
                && terms.getLast() instanceof Expr.IsNull(Expr tested)) {
            return of(terms.getFirst(), tested, probeWidth);
        }
        if (!(condition instanceof Expr.Compare(Comparison comparison, Expr left, Expr right))) {
            return null;
        }
        if (comparison == Comparison.NOT_DISTINCT && right.equals(new Expr.Literal(Value.TRUE, Type.BOOLEAN))) {
            return of(left, mayBeNull, probeWidth);
        }
        if (!comparison.orders()
                || !(left instanceof Expr.Column one && right instanceof Expr.Column other)
                || (one.index() < probeWidth) == (other.index() < probeWidth)
                || (mayBeNull != null && !mayBeNull.equals(one) && !mayBeNull.equals(other))) {
            return null;
        }
        boolean buildFirst = one.index() >= probeWidth;
        Expr.Column build = buildFirst ? one : other;
        Expr.Column probe = buildFirst ? other : one;
        boolean less = comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL;
        return new RangeBound(
                probe.index(),
                build.index() - probeWidth,
                less == buildFirst,
                build.equals(mayBeNull),
                probe.equals(mayBeNull));
    }

    /// Writes a word for each row, which is never less for a greater value. Different values may share one.
    static void words(Vector vector, int count, long[] words) {
        switch (vector) {
            case LongVector longs -> System.arraycopy(longs.values(), 0, words, 0, count);
            case DoubleVector doubles -> {
                for (int i = 0; i < count; i++) {
                    long bits = Hashes.canonicalBits(doubles.values()[i]);
                    words[i] = bits ^ ((bits >> 63) >>> 1);
                }
            }
            case WideVector wide -> {
                for (int i = 0; i < count; i++) {
                    long high = wide.high()[i];
                    long low = wide.low()[i];
                    words[i] = high == low >> 63 ? low : (high >> 63) ^ Long.MAX_VALUE;
                }
            }
            case BytesVector text -> {
                for (int i = 0; i < count; i++) {
                    words[i] = prefix(text, i);
                }
            }
            case DictionaryVector coded -> {
                for (int i = 0; i < count; i++) {
                    words[i] = prefix(coded.dictionary().entries(), coded.codes()[i]);
                }
            }
        }
    }

    private static long prefix(BytesVector text, int row) {
        long head = Words.head(Words.get(text.data(), text.starts()[row]), Math.min(text.lengths()[row], 7));
        return Long.reverseBytes(head) ^ Long.MIN_VALUE;
    }
}
