package dev.skein.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A query's text, cut at its outermost ORDER BY, LIMIT and OFFSET. It must hold no comment.
///
/// @param order each item as it was written
record OrderedQuery(String body, List<String> order, int offset, int limit) {
    private static final Pattern ENDING =
            Pattern.compile("(?is)(?:\\bORDER\\s+BY\\s(.*?))?(?:\\bLIMIT\\s+(\\d+))?(?:\\s+OFFSET\\s+(\\d+))?\\s*$");
    private static final Pattern FROM = Pattern.compile("(?i)\\bFROM\\b");

    static OrderedQuery of(String query) {
        String outermost = outermost(query);
        Matcher ending = ENDING.matcher(outermost);
        MatchResult found = ending.results().findFirst().orElseThrow();
        List<String> order = new ArrayList<>();
        if (found.group(1) != null) {
            int start = found.start(1);
            for (String item : found.group(1).split(",", -1)) {
                order.add(query.substring(start, start + item.length()).strip());
                start += item.length() + 1;
            }
        }
        return new OrderedQuery(
                query.substring(0, found.start()),
                order,
                found.group(3) == null ? 0 : Integer.parseInt(found.group(3)),
                found.group(2) == null ? Integer.MAX_VALUE : Integer.parseInt(found.group(2)));
    }

    /// The sort keys, without their directions.
    List<String> keys() {
        return order.stream()
                .map(item -> item.replaceAll("(?i)(\\s+(ASC|DESC))?(\\s+NULLS\\s+(FIRST|LAST))?$", ""))
                .toList();
    }

    String orderBy() {
        return order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order);
    }

    /// The body with more items at the end of its select list.
    String bodyWith(List<String> items) {
        if (items.isEmpty()) {
            return body;
        }
        int from = FROM.matcher(outermost(body))
                .results()
                .findFirst()
                .orElseThrow()
                .start();
        return body.substring(0, from) + ", " + String.join(", ", items) + " " + body.substring(from);
    }

    /// The text with whatever is in parentheses or quotes struck out.
    private static String outermost(String query) {
        StringBuilder text = new StringBuilder(query);
        int depth = 0;
        char quote = 0;
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (quote != 0 || depth > 0) {
                text.setCharAt(index, '#');
            }
            if (quote != 0) {
                quote = letter == quote ? 0 : quote;
            } else if (letter == '\'' || letter == '"') {
                quote = letter;
            } else if (letter == '(' || letter == ')') {
                depth += letter == '(' ? 1 : -1;
            }
        }
        return text.toString();
    }
}
