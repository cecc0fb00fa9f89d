package dev.skein.planner.syntax;

import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/// Reads places, names and strings from the parse tree.
final class Tokens {
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\(x\\p{XDigit}{1,2}|[0-7]{1,3}|.)", Pattern.DOTALL);

    private Tokens() {}

    static Position at(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static Position at(ParserRuleContext node) {
        return at(node.getStart());
    }

    static boolean isStar(ParserRuleContext node) {
        return node.getStart().getType() == SqlLexer.STAR && node.getStart().equals(node.getStop());
    }

    /// The text as it was written.
    static String source(ParserRuleContext node) {
        Token start = node.getStart();
        return start.getInputStream()
                .getText(Interval.of(start.getStartIndex(), node.getStop().getStopIndex()));
    }

    /// The content of a node that is one word, quoted word or string.
    static String text(ParserRuleContext node) {
        Token token = node.getStart();
        String text = token.getText();
        return switch (token.getType()) {
            case SqlLexer.QUOTED_WORD -> text.substring(1, text.length() - 1).replace("\"\"", "\"");
            case SqlLexer.STRING -> text.substring(1, text.length() - 1).replace("''", "'");
            case SqlLexer.DOLLAR_STRING -> text.substring(2, text.length() - 2);
            case SqlLexer.ESCAPED_STRING ->
                ESCAPE.matcher(text.substring(2, text.length() - 1))
                        .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, at(token))));
            default -> text;
        };
    }

    static List<String> parts(SqlParser.QualifiedNameContext name) {
        List<String> parts = new ArrayList<>();
        parts.add(text(name.name()));
        name.label().forEach(label -> parts.add(text(label)));
        return List.copyOf(parts);
    }

    static List<String> names(SqlParser.@Nullable NamesContext names) {
        return names == null
                ? List.of()
                : names.alias().stream().map(Tokens::text).toList();
    }

    private static String unescape(MatchResult escape, Position position) {
        String code = escape.group(1);
        if (code == null) {
            return "'";
        }
        char first = code.charAt(0);
        boolean hexadecimal = first == 'x' && code.length() > 1;
        if (hexadecimal || (first >= '0' && first <= '7')) {
            int character = hexadecimal ? Integer.parseInt(code.substring(1), 16) : Integer.parseInt(code, 8);
            if (character == 0 || character > Byte.MAX_VALUE) {
                throw position.unsupported("An escape outside ASCII", "Write the character itself");
            }
            return Character.toString(character);
        }
        return switch (first) {
            case 'b' -> "\b";
            case 'f' -> "\f";
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case 'u', 'U' -> throw position.unsupported("A Unicode escape", "Write the character itself");
            default -> code;
        };
    }
}
