package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.ErrorCode;
import dev.skein.core.type.Type;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.TypeContext;
import dev.skein.planner.syntax.grammar.SqlParser.TypeNameContext;
import dev.skein.planner.syntax.grammar.SqlParser.TypedLiteralContext;
import dev.skein.planner.syntax.grammar.SqlParser.ZoneContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds the names of types. What they mean is the dialect's to say.
final class TypeNames {
    private static final Pattern NUMBERS = Pattern.compile("\\(\\d{1,9}(,\\d{1,9})?\\)");

    private TypeNames() {}

    static Expression.TypeName of(TypeContext type) {
        int depth = Math.max(type.ARRAY() == null ? 0 : 1, type.dimension().size());
        if (depth > Type.MAX_DEPTH) {
            throw at(type).error(ErrorCode.LIMIT_EXCEEDED, "A type is nested over " + Type.MAX_DEPTH + " deep", "");
        }
        Expression.TypeName name = element(type);
        for (int level = 0; level < depth; level++) {
            TerminalNode size =
                    level < type.dimension().size() ? type.dimension(level).NUMBER() : null;
            if (size != null && !size.getText().matches("\\d{1,9}")) {
                throw at(type).bindError("An ARRAY has from 1 to " + Type.MAX_ARRAY_SIZE + " elements");
            }
            List<Integer> sizes = size == null ? List.of() : List.of(Integer.valueOf(size.getText()));
            name = new Expression.TypeName(at(type), Expression.TypeName.LIST, sizes, List.of(name), List.of());
        }
        return name;
    }

    private static Expression.TypeName element(TypeContext type) {
        TypeNameContext words = type.typeName();
        String name = words.name() == null ? words.getStart().getText() : Tokens.text(words.name());
        if (words.getChildCount() > 1) {
            name += " " + words.getStop().getText();
        }
        List<Integer> parameters = new ArrayList<>();
        if (type.group() != null && type.group().getChildCount() > 2) {
            if (!NUMBERS.matcher(type.group().getText()).matches()) {
                throw at(type).unsupported("The type " + Names.quote(Tokens.source(type)), "");
            }
            type.group()
                    .getTokens(SqlLexer.NUMBER)
                    .forEach(number -> parameters.add(Integer.valueOf(number.getText())));
        }
        List<Expression.TypeName> members =
                type.memberType().stream().map(member -> of(member.type())).toList();
        List<String> fields = type.memberType().stream()
                .filter(member -> member.alias() != null)
                .map(member -> Tokens.text(member.alias()))
                .toList();
        return new Expression.TypeName(at(type), name + zone(type.zone()), List.copyOf(parameters), members, fields);
    }

    static Expression.TypeName of(TypedLiteralContext literal) {
        return new Expression.TypeName(at(literal), literal.getStart().getText() + zone(literal.zone()), List.of());
    }

    private static String zone(@Nullable ZoneContext zone) {
        return zone == null || zone.WITHOUT() != null ? "" : " with time zone";
    }
}
