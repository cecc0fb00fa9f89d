package dev.skein.planner.syntax;

import dev.skein.core.ErrorCode;
import dev.skein.planner.syntax.grammar.SqlLexer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/// Names the parameters of one statement in the order of its text. `?` takes the number after the highest so far.
public final class ParameterNames {
    private static final int MAX_PARAMETERS = 65_535;
    private static final int LONGEST_NUMBER = 9;

    /// The first spelling of each name, by its key.
    private final Map<String, String> names = new LinkedHashMap<>();

    private int highest;

    ParameterNames() {}

    /// The parameters of a statement that has been parsed: `1`, `2` and so on, or its names as they first appear.
    public static List<String> of(Statement statement) {
        String text = statement.text();
        if (statement instanceof Statement.Prepare || (text.indexOf('?') < 0 && text.indexOf('$') < 0)) {
            return List.of();
        }
        ParameterNames found = new ParameterNames();
        for (Token token : new SqlLexer(CharStreams.fromString(text)).getAllTokens()) {
            if (token.getType() == SqlLexer.PARAMETER) {
                found.add(token);
            }
        }
        return found.highest == 0
                ? List.copyOf(found.names.values())
                : IntStream.rangeClosed(1, found.highest)
                        .mapToObj(String::valueOf)
                        .toList();
    }

    /// Returns the parameter's number or name.
    String add(Token parameter) {
        Position position = Tokens.at(parameter);
        String name = parameter.getText().substring(1);
        boolean numbered = name.chars().allMatch(character -> character >= '0' && character <= '9');
        if (numbered) {
            name = String.valueOf(number(name, position));
        } else if (name.endsWith("$")) {
            throw position.unsupported("A string between named dollar quotes", "Write $$text$$ or 'text'");
        } else if (Character.isDigit(name.charAt(0))) {
            throw position.error(ErrorCode.SYNTAX, "A parameter's name cannot start with a digit", "");
        } else {
            names.putIfAbsent(Names.key(name), name);
        }
        if (highest > 0 && !names.isEmpty()) {
            throw position.unsupported("Mixing named and numbered parameters", "Use one kind");
        }
        if (Math.max(highest, names.size()) > MAX_PARAMETERS) {
            throw Limits.exceeded(position, "The statement has more than " + MAX_PARAMETERS + " parameters");
        }
        return name;
    }

    private int number(String digits, Position position) {
        int number = digits.isEmpty()
                ? highest + 1
                : digits.length() > LONGEST_NUMBER ? Integer.MAX_VALUE : Integer.parseInt(digits);
        if (number == 0) {
            throw position.error(ErrorCode.SYNTAX, "Parameters are numbered from 1", "");
        }
        highest = Math.max(highest, number);
        return number;
    }
}
