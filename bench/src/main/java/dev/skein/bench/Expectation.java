package dev.skein.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The answers that a query may give. Names, types and values must equal the reference's, floating-point values to nine
/// digits. Rows that tie on the sort keys may come in any order, and where a LIMIT cuts through them, any may be kept.
///
/// @param reference DuckDB's answer, from before the offset to past the limit, with any hidden sort keys at the end
/// @param columns those that an answer has
/// @param keys the columns of the reference that the query sorts by
public record Expectation(Answer reference, List<Answer.Column> columns, List<Integer> keys, int offset, int limit) {
    public Expectation(Answer reference, List<Integer> keys, int limit) {
        this(reference, reference.columns(), keys, 0, limit);
    }

    public static Expectation inAnyOrder(Answer reference) {
        return new Expectation(reference, List.of(), Integer.MAX_VALUE);
    }

    public static Expectation inOrder(Answer reference) {
        return new Expectation(reference, numbers(reference.columns()), Integer.MAX_VALUE);
    }

    /// Says what is wrong with `actual`, if anything is.
    public Optional<String> difference(Answer actual) {
        if (!actual.columns().equals(columns)) {
            return Optional.of("the columns are " + actual.columns() + ", not " + columns);
        }
        List<List<@Nullable String>> expected = reference.rows();
        int count = Math.clamp(expected.size() - offset, 0, limit);
        if (actual.rows().size() != count) {
            return Optional.of("there are " + actual.rows().size() + " rows, not " + count);
        }
        int start = 0;
        while (start < expected.size() && start - offset < count) {
            int end = start + 1;
            while (end < expected.size() && areTied(expected.get(start), expected.get(end))) {
                end++;
            }
            int first = Math.max(0, start - offset);
            List<List<@Nullable String>> rows = actual.rows().subList(first, Math.clamp(end - offset, 0, count));
            Optional<String> stray = firstStray(rows, expected.subList(start, end), first);
            if (stray.isPresent()) {
                return stray;
            }
            start = end;
        }
        return Optional.empty();
    }

    boolean areTied(List<@Nullable String> one, List<@Nullable String> other) {
        return agree(one, other, keys);
    }

    /// Looks for each row among the candidates, of which each can be taken once.
    private Optional<String> firstStray(
            List<List<@Nullable String>> rows, List<List<@Nullable String>> candidates, int position) {
        List<Integer> shown = numbers(columns);
        List<List<@Nullable String>> sortedCandidates = sorted(candidates);
        int next = 0;
        for (List<@Nullable String> row : sorted(rows)) {
            int first = Math.min(next, candidates.size() - 1);
            while (next < candidates.size() && !agree(row, sortedCandidates.get(next), shown)) {
                next++;
            }
            if (next++ == candidates.size()) {
                return Optional.of("from row %d on, found %s where %s was expected"
                        .formatted(position + 1, row, sortedCandidates.get(first)));
            }
        }
        return Optional.empty();
    }

    /// By the exact columns first, so that rounding decides the order only of rows that are otherwise equal.
    private List<List<@Nullable String>> sorted(List<List<@Nullable String>> rows) {
        Comparator<List<@Nullable String>> exact = (_, _) -> 0;
        Comparator<List<@Nullable String>> floating = (_, _) -> 0;
        for (int column : numbers(columns)) {
            if (reference.columns().get(column).isFloating()) {
                floating = floating.thenComparing(row -> row.get(column) == null)
                        .thenComparingDouble(row -> (float) number(Objects.toString(row.get(column), "0")));
            } else {
                exact = exact.thenComparing(row -> row.get(column) == null)
                        .thenComparing(row -> String.valueOf(row.get(column)));
            }
        }
        List<List<@Nullable String>> sorted = new ArrayList<>(rows);
        sorted.sort(exact.thenComparing(floating));
        return sorted;
    }

    private boolean agree(List<@Nullable String> left, List<@Nullable String> right, List<Integer> compared) {
        for (int column : compared) {
            String one = left.get(column);
            String other = right.get(column);
            boolean mayRound = one != null
                    && other != null
                    && reference.columns().get(column).isFloating();
            if (!Objects.equals(one, other) && !(mayRound && areClose(number("" + one), number("" + other)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean areClose(double one, double other) {
        return (Double.isNaN(one) && Double.isNaN(other))
                || (Double.isFinite(one - other) && Math.abs(one - other) <= 1e-9 * Math.abs(one));
    }

    private static double number(String text) {
        return Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")) + 0.0;
    }

    private static List<Integer> numbers(List<Answer.Column> columns) {
        return IntStream.range(0, columns.size()).boxed().toList();
    }
}
