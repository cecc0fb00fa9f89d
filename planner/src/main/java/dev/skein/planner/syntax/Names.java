package dev.skein.planner.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/// Compares names without regard to case, and finds the known name nearest to a wrong one.
public final class Names {
    /// Longer names are cut before they are compared or quoted in a message.
    private static final int LONGEST = 80;

    private Names() {}

    /// The form under which equal names are the same string.
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public static boolean same(String first, String second) {
        return key(first).equals(key(second));
    }

    /// A name as SQL text.
    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /// A name or piece of a script in double quotes, for a message.
    public static String quote(String text) {
        return '"' + (text.length() > LONGEST ? cut(text) + "..." : text) + '"';
    }

    /// `Did you mean "x"?`, or nothing if no name is known.
    public static String suggest(String wrong, Collection<String> known) {
        return known.stream()
                .min(nearestTo(wrong))
                .map(nearest -> "Did you mean " + quote(nearest) + "?")
                .orElse("");
    }

    /// The known names that a slip of the fingers could have turned into `wrong`, nearest first.
    static List<String> slips(String wrong, Collection<String> known) {
        int tolerance = wrong.length() < 3 ? 1 : 2;
        return known.stream()
                .filter(name -> distance(wrong, name) <= tolerance)
                .sorted(nearestTo(wrong))
                .toList();
    }

    private static Comparator<String> nearestTo(String wrong) {
        // Of equally distant names, one with the same letters in another order is the likeliest.
        return Comparator.<String>comparingInt(name -> distance(wrong, name) - (isAnagram(wrong, name) ? 1 : 0))
                .thenComparing(name -> !isAnagram(wrong, name))
                .thenComparing(Comparator.naturalOrder());
    }

    private static int distance(String first, String second) {
        return LevenshteinDistance.getDefaultInstance().apply(key(cut(first)), key(cut(second)));
    }

    private static boolean isAnagram(String first, String second) {
        return first.length() == second.length() && letters(first).equals(letters(second));
    }

    private static List<Integer> letters(String name) {
        return key(cut(name)).chars().sorted().boxed().toList();
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST));
    }
}
