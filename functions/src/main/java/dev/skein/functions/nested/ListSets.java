package dev.skein.functions.nested;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Type;

/// The functions that compare the elements of lists.
final class ListSets {
    private ListSets() {}

    /// Finds NULL too.
    static void position(Row row) {
        Type element = row.type(1);
        boolean byKey = element.isFloating() || SortKeys.neededToMatch(element);
        row.copy(1, row.inner.beginList(element.layout()));
        if (byKey) {
            row.keys.clear();
            row.addKeys(0);
            row.keys.add(element, row.inner.encoded(), 0, 0);
        }
        int count = row.count(0);
        for (int index = 0; index < count; index++) {
            if (byKey ? row.keys.compare(index, count) == 0 : row.inner.isOnly(row.data(0), row.start(0), index)) {
                row.set(index + 1L);
                return;
            }
        }
        row.setNull();
    }

    /// Whether the list `whole` has all, or any, of the elements of `part` that are not NULL.
    static void holds(Row row, int whole, int part, boolean all) {
        int[] first = firstEquals(row, whole, part);
        int offset = row.count(whole);
        boolean truth = all;
        for (int index = 0; index < row.count(part) && truth == all; index++) {
            if (!row.isNull(part, index)) {
                truth = first[offset + index] < offset;
            }
        }
        row.setTruth(truth);
    }

    /// In the order of the longer list.
    static void intersect(Row row) {
        int longer = row.count(0) > row.count(1) ? 0 : 1;
        int[] first = firstEquals(row, 1 - longer, longer);
        int offset = row.count(1 - longer);
        for (int index = 0; index < row.count(longer); index++) {
            int match = first[offset + index];
            if (match < offset && first[match] == match && !row.isNull(longer, index)) {
                row.copy(longer, index, row.result);
                first[match] = -1;
            }
        }
    }

    static void distinct(Row row) {
        int[] first = firstEquals(row, 0);
        for (int index = 0; index < row.count(0); index++) {
            if (first[index] == index && !row.isNull(0, index)) {
                row.copy(0, index, row.result);
            }
        }
    }

    static void countDistinct(Row row) {
        int[] first = firstEquals(row, 0);
        int distinct = 0;
        for (int index = 0; index < row.count(0); index++) {
            distinct += first[index] == index && !row.isNull(0, index) ? 1 : 0;
        }
        row.set(distinct);
    }

    static void sort(Row row) {
        order(row, option(row, 1, "ASC", "DESC"), option(row, 2, "NULLS LAST", "NULLS FIRST"), false);
    }

    static void reverseSort(Row row) {
        order(row, true, option(row, 1, "NULLS LAST", "NULLS FIRST"), false);
    }

    static void grade(Row row) {
        order(row, option(row, 1, "ASC", "DESC"), option(row, 2, "NULLS LAST", "NULLS FIRST"), true);
    }

    private static void order(Row row, boolean descending, boolean nullsFirst, boolean places) {
        row.keys.clear();
        row.addKeys(0);
        int[] sorted = row.keys.sorted(descending);
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < row.count(0); i++) {
                if (row.isNull(0, sorted[i]) != (nullsFirst == (pass == 0))) {
                    continue;
                }
                if (places) {
                    row.result.addLong(sorted[i] + 1L);
                } else {
                    row.copy(0, sorted[i], row.result);
                }
            }
        }
    }

    /// Whether an argument is there and spells `other`.
    private static boolean option(Row row, int argument, String usual, String other) {
        if (argument >= row.arguments() || spells(row, argument, usual) || spells(row, argument, usual + "ENDING")) {
            return false;
        }
        if (spells(row, argument, other) || spells(row, argument, other + "ENDING")) {
            return true;
        }
        String given = new String(row.data(argument), row.start(argument), Math.min(40, row.length(argument)), UTF_8);
        throw Formulas.invalid("A list is sorted by '%s' or '%s', not '%s'".formatted(usual, other, given));
    }

    private static boolean spells(Row row, int argument, String word) {
        boolean same = row.length(argument) == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            int letter = row.data(argument)[row.start(argument) + i];
            same = (letter == '_' ? ' ' : Character.toUpperCase(letter)) == word.charAt(i);
        }
        return same;
    }

    private static int[] firstEquals(Row row, int list) {
        row.keys.clear();
        row.addKeys(list);
        return row.keys.firstEquals();
    }

    private static int[] firstEquals(Row row, int firstList, int secondList) {
        row.keys.clear();
        row.addKeys(firstList);
        row.addKeys(secondList);
        return row.keys.firstEquals();
    }
}
