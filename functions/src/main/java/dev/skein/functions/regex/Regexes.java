package dev.skein.functions.regex;

import dev.skein.core.type.Layout;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Prepared;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.NestedBuilder;
import dev.skein.functions.text.Utf8;

/// The functions on regular expressions.
public final class Regexes {
    private Regexes() {}

    /// What a call knows before its first row.
    public static final class Setup {
        private final Prepared<Regex> patterns;
        private final boolean global;
        private final boolean keepsText;

        Setup(String options, boolean whole) {
            patterns = new Prepared<>(source -> Regex.compile(source, options, whole));
            global = options.contains("g");
            keepsText = options.contains("k");
        }

        Regex regex(byte[] pattern, int start, int length) {
            return patterns.get(pattern, start, length);
        }
    }

    public static boolean matches(byte[] text, int start, int length, byte[] pattern, int at, int size, Setup setup) {
        return new Search(setup.regex(pattern, at, size), text, start, length).find(start);
    }

    public static boolean matchesWhole(
            byte[] text, int start, int length, byte[] pattern, int at, int size, Setup setup) {
        return new Search(setup.regex(pattern, at, size), text, start, length).matchesWhole();
    }

    public static void extract(
            byte[] text, int start, int length, byte[] pattern, int at, int size, long group, Setup setup, Result out) {
        Regex regex = setup.regex(pattern, at, size);
        var search = new Search(regex, text, start, length);
        if (group > regex.groupCount() || !search.find(start)) {
            out.slice(start, setup.keepsText ? length : 0);
        } else {
            out.slice(Math.max(search.start((int) group), start), search.length((int) group));
        }
    }

    /// Gives a STRUCT of the first groups.
    public static void extractGroups(
            byte[] text, int start, int length, byte[] pattern, int at, int size, long count, Setup setup, Result out) {
        var search = new Search(setup.regex(pattern, at, size), text, start, length);
        boolean found = search.find(start);
        NestedBuilder fields = out.nested().beginStruct();
        for (int group = 1; group <= count; group++) {
            fields.addBytes(text, found ? Math.max(search.start(group), 0) : 0, found ? search.length(group) : 0);
        }
        fields.finish(out);
    }

    public static void extractAll(
            byte[] text, int start, int length, byte[] pattern, int at, int size, long group, Setup setup, Result out) {
        Regex regex = setup.regex(pattern, at, size);
        var search = new Search(regex, text, start, length);
        NestedBuilder list = out.list(Layout.BYTES);
        int end = start + length;
        for (int from = start; group >= 0 && from <= end && search.find(from); from = after(search, text, end)) {
            if (group > regex.groupCount()) {
                throw Calls.invalid("The pattern has no group " + group);
            }
            addGroup(search, (int) group, text, list);
        }
        list.finish(out);
    }

    public static void extractAllGroups(
            byte[] text, int start, int length, byte[] pattern, int at, int size, long count, Setup setup, Result out) {
        var search = new Search(setup.regex(pattern, at, size), text, start, length);
        NestedBuilder list = out.list(Layout.BYTES);
        var fields = new NestedBuilder();
        int end = start + length;
        for (int from = start; from <= end && search.find(from); from = after(search, text, end)) {
            fields.beginStruct();
            for (int group = 1; group <= count; group++) {
                addGroup(search, group, text, fields);
            }
            list.addNested(fields);
        }
        list.finish(out);
    }

    /// An empty match right after another match is skipped.
    public static void replace(
            byte[] text,
            int start,
            int length,
            byte[] pattern,
            int at,
            int size,
            byte[] fresh,
            int freshStart,
            int freshLength,
            Setup setup,
            Result out) {
        Regex regex = setup.regex(pattern, at, size);
        requireReplacement(regex, fresh, freshStart, freshStart + freshLength);
        var search = new Search(regex, text, start, length);
        TextBuilder result = out.builder();
        int end = start + length;
        int copied = start;
        int lastEnd = -1;
        for (int from = start; from <= end && search.find(from); from = after(search, text, end)) {
            if (search.end(0) != lastEnd) {
                result.append(text, copied, search.start(0) - copied);
                substitute(search, text, fresh, freshStart, freshStart + freshLength, result);
                copied = search.end(0);
                lastEnd = copied;
            }
            if (!setup.global) {
                break;
            }
        }
        out.text(result.append(text, copied, end - copied));
    }

    /// An empty match where a piece starts takes one character. A NULL pattern splits nothing.
    public static void split(
            byte[] text,
            int start,
            int length,
            boolean textNull,
            byte[] pattern,
            int at,
            int size,
            boolean patternNull,
            Setup setup,
            Result out) {
        if (textNull) {
            out.setNull();
            return;
        }
        NestedBuilder list = out.list(Layout.BYTES);
        int end = start + length;
        int from = start;
        Search search = patternNull ? null : new Search(setup.regex(pattern, at, size), text, start, length);
        while (search != null && from < end && search.find(from)) {
            boolean empty = search.end(0) == from;
            int pieceEnd = empty ? Utf8.next(text, from, end) : search.start(0);
            if (empty && pieceEnd == end) {
                break;
            }
            list.addBytes(text, from, pieceEnd - from);
            from = empty ? pieceEnd : search.end(0);
        }
        list.addBytes(text, from, end - from).finish(out);
    }

    public static void escape(byte[] text, int start, int length, Result out) {
        TextBuilder result = out.builder();
        for (int at = start; at < start + length; at++) {
            if (text[at] == 0) {
                result.ascii("\\x00");
            } else {
                boolean plain = text[at] < 0 || text[at] == '_' || Character.isLetterOrDigit(text[at]);
                (plain ? result : result.put('\\')).put(text[at]);
            }
        }
        out.text(result);
    }

    static void requireReplacement(Regex regex, byte[] fresh, int start, int end) {
        int at = start;
        while (at < end) {
            if (fresh[at++] == '\\') {
                int next = at < end ? fresh[at++] : 0;
                if (next != '\\' && (next < '0' || next > '0' + Math.min(regex.groupCount(), 9))) {
                    throw Calls.invalid("In a replacement, \\ must be followed by \\ or by the number of a group");
                }
            }
        }
    }

    private static void substitute(Search search, byte[] text, byte[] fresh, int start, int end, TextBuilder result) {
        int at = start;
        while (at < end) {
            byte next = fresh[at++];
            if (next != '\\' || fresh[at++] == '\\') {
                result.put(next);
            } else {
                int group = fresh[at - 1] - '0';
                result.append(text, Math.max(search.start(group), 0), search.length(group));
            }
        }
    }

    private static void addGroup(Search search, int group, byte[] text, NestedBuilder target) {
        if (search.start(group) < 0) {
            target.addNull();
        } else {
            target.addBytes(text, search.start(group), search.length(group));
        }
    }

    private static int after(Search search, byte[] text, int end) {
        return search.length(0) > 0 ? search.end(0) : Utf8.next(text, search.end(0), end);
    }
}
