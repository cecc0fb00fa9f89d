package dev.skein.planner.syntax;

import dev.skein.core.ErrorCode;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;
import org.antlr.v4.runtime.atn.PredictionMode;

/// Turns a script in DuckDB's SQL into statements.
public final class ScriptParser {
    private ScriptParser() {}

    public static List<Statement> parse(String script) {
        List<Statement> statements = new ArrayList<>();
        for (SqlParser.StatementContext statement : parseTree(tokenize(script)).statement()) {
            statements.add(new StatementBuilder().statement(statement));
        }
        return List.copyOf(statements);
    }

    /// SLL prediction is much the faster, but only full LL can tell that a script is wrong.
    private static SqlParser.ScriptContext parseTree(List<Token> tokens) {
        if (BoundedParser.attempt(tokens, PredictionMode.SLL) instanceof BoundedParser.Parsed parsed) {
            return parsed.script();
        }
        return switch (BoundedParser.attempt(tokens, PredictionMode.LL)) {
            case BoundedParser.Parsed parsed -> parsed.script();
            case BoundedParser.Stuck stuck -> throw SyntaxErrors.describe(tokens, stuck.token());
        };
    }

    /// Checks nesting here, because the parser's look-ahead can enter brackets long before the parser does.
    private static List<Token> tokenize(String script) {
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(script));
        List<Token> tokens = new ArrayList<>();
        int nesting = 0;
        ParameterNames parameters = new ParameterNames();
        Token token;
        do {
            token = lexer.nextToken();
            tokens.add(token);
            switch (token.getType()) {
                case SqlLexer.OPEN, SqlLexer.OPEN_BRACKET, SqlLexer.OPEN_BRACE, SqlLexer.CASE -> nesting++;
                case SqlLexer.CLOSE, SqlLexer.CLOSE_BRACKET, SqlLexer.CLOSE_BRACE, SqlLexer.END ->
                    nesting = Math.max(0, nesting - 1);
                case SqlLexer.SEMICOLON -> {
                    nesting = 0;
                    parameters = new ParameterNames();
                }
                case SqlLexer.PARAMETER -> ((WritableToken) token).setText("$" + parameters.add(token));
                default -> {}
            }
            if (nesting > Limits.NESTING) {
                throw Limits.tooNested(Tokens.at(token));
            }
        } while (token.getType() != Token.EOF);
        if (lexer._mode != Lexer.DEFAULT_MODE) {
            throw Tokens.at(token).error(ErrorCode.SYNTAX, "The script ends inside a comment", "Close it with */");
        }
        return tokens;
    }
}
