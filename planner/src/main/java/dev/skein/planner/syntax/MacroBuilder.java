package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.grammar.SqlParser.CreateMacroContext;
import dev.skein.planner.syntax.grammar.SqlParser.MacroContext;
import dev.skein.planner.syntax.grammar.SqlParser.MacroParameterContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Builds CREATE MACRO.
record MacroBuilder(QueryBuilder queries) {
    Statement create(String text, CreateMacroContext create) {
        List<Macro.Overload> overloads =
                create.macro().stream().map(this::overload).toList();
        Macro macro = new Macro(StatementBuilder.objectName(create.qualifiedName()), overloads);
        if (overloads.stream().anyMatch(overload -> (overload.query() != null) != macro.givesTable())) {
            throw at(create).bindError("Either all overloads of a macro give a table, or none does");
        }
        return new Statement.CreateMacro(
                text,
                macro,
                StatementBuilder.creation(create.REPLACE() != null, create.IF(), create.temporary != null));
    }

    private Macro.Overload overload(MacroContext macro) {
        List<Macro.Parameter> parameters = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (MacroParameterContext parameter : macro.macroParameter()) {
            String name = Tokens.text(parameter.name());
            if (!names.add(Names.key(name))) {
                throw at(parameter).bindError("Two parameters are named " + Names.quote(name));
            }
            if (parameter.expression() == null
                    && !parameters.isEmpty()
                    && parameters.getLast().byDefault() != null) {
                throw at(parameter).bindError("A parameter without a default cannot follow one that has a default");
            }
            parameters.add(new Macro.Parameter(
                    name,
                    parameter.type() == null ? null : TypeNames.of(parameter.type()),
                    parameter.expression() == null ? null : queries.expression(parameter.expression())));
        }
        return macro.query() != null
                ? new Macro.Overload(List.copyOf(parameters), null, queries.query(macro.query()))
                : new Macro.Overload(List.copyOf(parameters), queries.expression(macro.expression()), null);
    }
}
