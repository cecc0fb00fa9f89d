package dev.skein.tests.fuzz;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/// Makes a failing query short. The generator marks each part of a query as `⟦LABEL¦text⟧`. A part may be replaced by
/// a smaller part inside it that has the same label, by NULL if the label is a type, or by nothing if it is optional.
public final class Shrinker {
    private static final String OPTIONAL = "?";
    private static final int MAX_ATTEMPTS = 400;

    private record Part(int start, int end, String label) {}

    private Shrinker() {}

    static String typed(Kind kind, String text) {
        return "⟦" + kind.type + "¦" + text + "⟧";
    }

    static String optional(String text) {
        return "⟦" + OPTIONAL + "¦" + text + "⟧";
    }

    /// The SQL, without the marks.
    public static String sql(String marked) {
        return marked.replaceAll("⟦[^¦]*¦|⟧", "");
    }

    /// Returns the shortest SQL found for which `fails` still holds.
    public static String shrink(String marked, Predicate<String> fails) {
        String best = marked;
        int attempts = 0;
        for (int index = 0; index < parts(best).size(); index++) {
            for (String candidate : candidates(best, index)) {
                if (sql(candidate).length() < sql(best).length()
                        && attempts++ < MAX_ATTEMPTS
                        && fails.test(sql(candidate))) {
                    best = candidate;
                    index--;
                    break;
                }
            }
        }
        return sql(best);
    }

    private static List<String> candidates(String marked, int index) {
        List<Part> parts = parts(marked);
        Part part = parts.get(index);
        List<String> replacements = new ArrayList<>();
        if (part.label.equals(OPTIONAL)) {
            replacements.add("");
        } else {
            replacements.add("NULL::" + part.label);
            parts.stream()
                    .filter(inner -> inner.start > part.start && inner.end < part.end && inner.label.equals(part.label))
                    .forEach(inner -> replacements.add(marked.substring(inner.start, inner.end)));
        }
        replacements.replaceAll(text -> marked.substring(0, part.start) + text + marked.substring(part.end));
        return replacements;
    }

    /// Outer parts first.
    private static List<Part> parts(String marked) {
        List<Part> parts = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        for (int index = 0; index < marked.length(); index++) {
            if (marked.charAt(index) == '⟦') {
                open.push(index);
            } else if (marked.charAt(index) == '⟧') {
                int start = open.pop();
                parts.add(new Part(start, index + 1, marked.substring(start + 1, marked.indexOf('¦', start))));
            }
        }
        parts.sort(Comparator.comparingInt(Part::start));
        return parts;
    }
}
