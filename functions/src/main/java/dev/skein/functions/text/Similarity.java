package dev.skein.functions.text;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import java.util.Arrays;
import java.util.BitSet;

/// Distances between texts. As in DuckDB, they count bytes.
public final class Similarity {
    private static final long MAX_CELLS = 1 << 26;
    private static final double WINKLER_THRESHOLD = 0.7;
    private static final int WINKLER_PREFIX = 4;

    private Similarity() {}

    public static Family functions() {
        var family = new Family("Similarity of texts", Similarity.class);
        family.define("levenshtein editdist3", "The fewest insertions, deletions and substitutions")
                .method("levenshtein", CAN_FAIL, BIGINT, VARCHAR, VARCHAR);
        family.define("damerau_levenshtein", "The same, with transpositions")
                .method("damerau", CAN_FAIL, BIGINT, VARCHAR, VARCHAR);
        family.define("hamming mismatches", "The positions at which texts of one length differ")
                .method("hamming", CAN_FAIL, BIGINT, VARCHAR, VARCHAR);
        family.define("jaccard", "The share of distinct bytes that both have")
                .method("jaccard", CAN_FAIL, DOUBLE, VARCHAR, VARCHAR);
        withCutoff(family.define("jaro_similarity", "Jaro's similarity, or 0 if below the third argument"), "jaro");
        withCutoff(family.define("jaro_winkler_similarity", "The same, favouring a common prefix"), "jaroWinkler");
        return family;
    }

    public static long levenshtein(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        requireShort(leftLength, rightLength);
        int[] costs = new int[rightLength + 1];
        Arrays.setAll(costs, column -> column);
        for (int row = 0; row < leftLength; row++) {
            int diagonal = costs[0]++;
            for (int column = 0; column < rightLength; column++) {
                int substituted = diagonal + (left[leftAt + row] == right[rightAt + column] ? 0 : 1);
                diagonal = costs[column + 1];
                costs[column + 1] = Math.min(substituted, Math.min(diagonal, costs[column]) + 1);
            }
        }
        return costs[rightLength];
    }

    /// The algorithm of Lowrance and Wagner, in which transposed bytes may be edited further.
    public static long damerau(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        requireShort(leftLength, rightLength);
        int[][] costs = new int[leftLength + 1][rightLength + 1];
        Arrays.setAll(costs[0], column -> column);
        int[] lastRows = new int[256];
        for (int row = 1; row <= leftLength; row++) {
            costs[row][0] = row;
            int lastColumn = 0;
            for (int column = 1; column <= rightLength; column++) {
                boolean same = left[leftAt + row - 1] == right[rightAt + column - 1];
                int best = Math.min(costs[row - 1][column], costs[row][column - 1]) + 1;
                best = Math.min(best, costs[row - 1][column - 1] + (same ? 0 : 1));
                int lastRow = lastRows[right[rightAt + column - 1] & 0xFF];
                if (lastRow > 0 && lastColumn > 0) {
                    best = Math.min(best, costs[lastRow - 1][lastColumn - 1] + row - lastRow + column - lastColumn - 1);
                }
                costs[row][column] = best;
                lastColumn = same ? column : lastColumn;
            }
            lastRows[left[leftAt + row - 1] & 0xFF] = row;
        }
        return costs[leftLength][rightLength];
    }

    public static long hamming(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        if (leftLength != rightLength || leftLength == 0) {
            throw Calls.invalid("hamming needs two texts of the same length that are not empty");
        }
        long count = 0;
        for (int i = 0; i < leftLength; i++) {
            count += left[leftAt + i] == right[rightAt + i] ? 0 : 1;
        }
        return count;
    }

    public static double jaccard(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
        if (leftLength == 0 || rightLength == 0) {
            throw Calls.invalid("jaccard needs two texts that are not empty");
        }
        BitSet both = bytesOf(left, leftAt, leftLength);
        BitSet other = bytesOf(right, rightAt, rightLength);
        int total = both.cardinality() + other.cardinality();
        both.and(other);
        return (double) both.cardinality() / (total - both.cardinality());
    }

    public static double jaro(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength, double cutoff) {
        requireShort(leftLength, rightLength);
        int window = Math.max(Math.max(leftLength, rightLength) / 2 - 1, 0);
        var leftMatched = new BitSet();
        var rightMatched = new BitSet();
        for (int i = 0; i < rightLength; i++) {
            for (int j = Math.max(i - window, 0); j < leftLength && j <= i + window; j++) {
                if (left[leftAt + j] == right[rightAt + i] && !leftMatched.get(j)) {
                    leftMatched.set(j);
                    rightMatched.set(i);
                    break;
                }
            }
        }
        int misplaced = 0;
        int other = -1;
        for (int i = leftMatched.nextSetBit(0); i >= 0; i = leftMatched.nextSetBit(i + 1)) {
            other = rightMatched.nextSetBit(other + 1);
            misplaced += left[leftAt + i] == right[rightAt + other] ? 0 : 1;
        }
        double common = leftMatched.cardinality();
        double score = (common / leftLength + common / rightLength + (common - (misplaced >> 1)) / common) / 3;
        return common > 0 && score >= cutoff ? score : 0;
    }

    public static double jaroWinkler(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength, double cutoff) {
        int limit = Math.min(WINKLER_PREFIX, Math.min(leftLength, rightLength));
        int prefix = 0;
        while (prefix < limit && left[leftAt + prefix] == right[rightAt + prefix]) {
            prefix++;
        }
        double plain = jaro(left, leftAt, leftLength, right, rightAt, rightLength, 0);
        double score = plain > WINKLER_THRESHOLD ? plain + prefix * 0.1 * (1 - plain) : plain;
        return score >= cutoff ? score : 0;
    }

    private static void withCutoff(Definition function, String method) {
        Expr none = new Expr.Literal(new Value.Real(0), DOUBLE);
        Implementer implementer = call -> Implementation.of(
                        Similarity.class, method, Calls.followedBy(call, none).subList(0, 3))
                .with(CAN_FAIL);
        function.custom(implementer, DOUBLE, VARCHAR, VARCHAR).custom(implementer, DOUBLE, VARCHAR, VARCHAR, DOUBLE);
    }

    private static BitSet bytesOf(byte[] text, int start, int length) {
        var set = new BitSet(256);
        for (int at = start; at < start + length; at++) {
            set.set(text[at] & 0xFF);
        }
        return set;
    }

    private static void requireShort(long leftLength, long rightLength) {
        if ((leftLength + 1) * (rightLength + 1) > MAX_CELLS) {
            throw new SkeinException(
                    ErrorCode.LIMIT_EXCEEDED, "Texts to compare have lengths whose product is over " + MAX_CELLS);
        }
    }
}
