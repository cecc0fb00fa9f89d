package dev.skein.planner.syntax;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.planner.syntax.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;

/// Says where a script goes wrong, and which keyword may have been meant.
final class SyntaxErrors {
    private static final Map<String, Integer> KEYWORDS = keywords();

    /// A misspelt keyword often passes for an alias, so that the parser stops a word later.
    private static final int WORDS_BACK = 1;

    private static final int KEYWORDS_TRIED = 4;

    private SyntaxErrors() {}

    static SkeinException describe(List<Token> tokens, Token stuck) {
        int index = tokens.indexOf(stuck);
        for (int suspect = index; suspect >= Math.max(0, index - WORDS_BACK); suspect--) {
            Token word = tokens.get(suspect);
            if (word.getType() != SqlLexer.WORD) {
                continue;
            }
            List<String> slips = Names.slips(word.getText(), KEYWORDS.keySet());
            for (String keyword : slips.subList(0, Math.min(slips.size(), KEYWORDS_TRIED))) {
                if (getsPast(index, tokens, suspect, keyword)) {
                    return unexpected(word, "Did you mean " + keyword + "?");
                }
            }
        }
        return switch (stuck.getType()) {
            case Token.EOF -> Tokens.at(stuck).error(ErrorCode.SYNTAX, "The statement ends too early", "");
            case SqlLexer.UNRECOGNIZED -> unexpected(stuck, adviceOnCharacter(stuck.getText()));
            default -> unexpected(stuck, "");
        };
    }

    static SkeinException unexpected(Token token, String advice) {
        return Tokens.at(token).error(ErrorCode.SYNTAX, "Unexpected " + Names.quote(token.getText()), advice);
    }

    private static String adviceOnCharacter(String character) {
        return switch (character) {
            case "'" -> "The string has no closing quote";
            case "\"" -> "The name is empty or has no closing quote";
            case "`" -> "Put names in double quotes";
            default -> "";
        };
    }

    /// Whether the parser gets beyond the token `stuck` when the token `suspect` is replaced by a keyword.
    private static boolean getsPast(int stuck, List<Token> tokens, int suspect, String keyword) {
        CommonToken replacement = new CommonToken(tokens.get(suspect));
        replacement.setType(Objects.requireNonNull(KEYWORDS.get(keyword)));
        List<Token> repaired = new ArrayList<>(tokens);
        repaired.set(suspect, replacement);
        return !(BoundedParser.attempt(repaired, PredictionMode.SLL) instanceof BoundedParser.Stuck(Token again))
                || repaired.indexOf(again) > stuck + 1;
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = 1; type <= SqlLexer.VOCABULARY.getMaxTokenType(); type++) {
            String name = SqlLexer.VOCABULARY.getSymbolicName(type);
            if (("'" + name + "'").equals(SqlLexer.VOCABULARY.getLiteralName(type))) {
                keywords.put(name, type);
            }
        }
        return Map.copyOf(keywords);
    }
}
