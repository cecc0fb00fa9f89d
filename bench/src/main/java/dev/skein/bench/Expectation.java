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
/// @param reference DuckDB's answer, continued past the limit
/// @param keys the columns that the query sorts by
public record Expectation(Answer reference, List<Integer> keys, int limit) {
    public static Expectation inAnyOrder(Answer reference) {
        return new Expectation(reference, List.of(), Integer.MAX_VALUE);
    }

    public static Expectation inOrder(Answer reference) {
        return new Expectation(reference, allColumns(reference), Integer.MAX_VALUE);
    }

    /// Says what is wrong with `actual`, if anything is.
    public Optional<String> difference(Answer actual) {
        if (!actual.columns().equals(reference.columns())) {
            return Optional.of("the columns are " + actual.columns() + ", not " + reference.columns());
        }
        List<List<@Nullable String>> expected = reference.rows();
        int count = Math.min(limit, expected.size());
        if (actual.rows().size() != count) {
            return Optional.of("there are " + actual.rows().size() + " rows, not " + count);
        }
        int start = 0;
        while (start < count) {
            int end = start + 1;
            while (end < expected.size() && agree(expected.get(start), expected.get(end), keys)) {
                end++;
            }
            Optional<String> stray =
                    firstStray(actual.rows().subList(start, Math.min(end, count)), expected.subList(start, end), start);
            if (stray.isPresent()) {
                return stray;
            }
            start = end;
        }
        return Optional.empty();
    }

    /// Looks for each row among the candidates, of which each can be taken once.
    private Optional<String> firstStray(
            List<List<@Nullable String>> rows, List<List<@Nullable String>> candidates, int position) {
        List<Integer> columns = allColumns(reference);
        List<List<@Nullable String>> sortedCandidates = sorted(candidates);
        int next = 0;
        for (List<@Nullable String> row : sorted(rows)) {
            int first = Math.min(next, candidates.size() - 1);
            while (next < candidates.size() && !agree(row, sortedCandidates.get(next), columns)) {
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
        for (int column : allColumns(reference)) {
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

    private boolean agree(List<@Nullable String> left, List<@Nullable String> right, List<Integer> columns) {
        for (int column : columns) {
            String one = left.get(column);
            String other = right.get(column);
            boolean mayRound = one != null && other != null && reference.columns().get(column).isFloating();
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

    private static List<Integer> allColumns(Answer answer) {
        return IntStream.range(0, answer.columns().size()).boxed().toList();
    }
}
