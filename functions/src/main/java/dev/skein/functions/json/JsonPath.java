package dev.skein.functions.json;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.TextBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A path such as `$.a[0]`, `$.*`, `$[#-1]` or `/a/0`. Any other text is the name of a key.
record JsonPath(List<Step> steps) {
    private static final long NO_INDEX = Long.MIN_VALUE;
    private static final int MAX_DIGITS = 18;

    /// Follows the key into an object, or the index into an array; a negative index counts from the end. A wildcard
    /// follows every member of the kind of container that it opens.
    record Step(@Nullable String key, long index, char wildcard) {}

    static JsonPath ofIndex(long index) {
        return new JsonPath(List.of(new Step(null, index, '\0')));
    }

    static JsonPath compile(String path) {
        List<Step> steps = new ArrayList<>();
        if (path.startsWith("/")) {
            for (String part : path.substring(1).split("/", -1)) {
                long index = part.length() > 1 && part.startsWith("0") ? NO_INDEX : natural(part);
                steps.add(new Step(part.replace("~1", "/").replace("~0", "~"), index, '\0'));
            }
        } else if (path.startsWith("$")) {
            int at = 1;
            while (at < path.length()) {
                at = path.charAt(at) == '.' ? key(path, at + 1, steps) : subscript(path, at, steps);
            }
        } else if (!path.isEmpty()) {
            steps.add(new Step(path, NO_INDEX, '\0'));
        }
        return new JsonPath(List.copyOf(steps));
    }

    boolean hasWildcard() {
        return steps.stream().anyMatch(step -> step.wildcard != 0);
    }

    /// The values that the path leads to, in order.
    List<Integer> find(Document document) {
        List<Integer> found = List.of(document.root);
        var key = new TextBuilder();
        for (Step step : steps) {
            List<Integer> reached = new ArrayList<>();
            for (int value : found) {
                follow(step, document, value, key, reached);
            }
            found = reached;
        }
        return found;
    }

    private static void follow(Step step, Document document, int container, TextBuilder key, List<Integer> reached) {
        boolean isArray = document.data[container] == '[';
        long skipped = step.index < 0 ? step.index + document.length(container) : step.index;
        int member = document.isContainer(container) ? document.first(container) : Document.NONE;
        while (member != Document.NONE) {
            int value = document.valueOf(container, member);
            if (step.wildcard == document.data[container]) {
                reached.add(value);
            } else if (isArray
                    ? skipped-- == 0
                    : document.unquote(member, key.clear()).toString().equals(step.key)) {
                reached.add(value);
                return;
            }
            member = document.next(value);
        }
    }

    private static int key(String path, int from, List<Step> steps) {
        if (path.startsWith(".", from) || path.startsWith("**", from)) {
            throw new SkeinException(ErrorCode.UNSUPPORTED, "A recursive JSON path is not supported. Name each level");
        }
        if (path.startsWith("*", from)) {
            steps.add(new Step(null, NO_INDEX, '{'));
            return from + 1;
        }
        boolean quoted = path.startsWith("\"", from);
        var key = new StringBuilder();
        int at = quoted ? from + 1 : from;
        while (at < path.length() && (quoted ? "\"" : ".[").indexOf(path.charAt(at)) < 0) {
            at += quoted && (path.startsWith("\\\"", at) || path.startsWith("\\\\", at)) ? 1 : 0;
            key.append(path.charAt(at++));
        }
        require(quoted ? at < path.length() : at > from, path);
        steps.add(new Step(key.toString(), NO_INDEX, '\0'));
        return quoted ? at + 1 : at;
    }

    private static int subscript(String path, int from, List<Step> steps) {
        int close = path.indexOf(']', from);
        require(path.charAt(from) == '[' && close > 0, path);
        String text = path.substring(from + 1, close);
        if (text.equals("*") || text.equals("#")) {
            steps.add(new Step(null, NO_INDEX, text.equals("*") ? '[' : '\0'));
        } else {
            int digits = text.startsWith("#-") ? 2 : text.startsWith("-") ? 1 : 0;
            long index = natural(text.substring(digits));
            require(index != NO_INDEX, path);
            steps.add(new Step(null, digits > 0 ? -index : index, '\0'));
        }
        return close + 1;
    }

    private static long natural(String text) {
        boolean valid =
                !text.isEmpty() && text.length() <= MAX_DIGITS && text.chars().allMatch(c -> c >= '0' && c <= '9');
        return valid ? Long.parseLong(text) : NO_INDEX;
    }

    private static void require(boolean valid, String path) {
        if (!valid) {
            throw Calls.invalid("The JSON path is malformed: " + path);
        }
    }
}
