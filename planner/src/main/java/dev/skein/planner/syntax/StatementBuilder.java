package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.SkeinException;
import dev.skein.planner.syntax.grammar.SqlParser.CreateMacroContext;
import dev.skein.planner.syntax.grammar.SqlParser.CreateTableContext;
import dev.skein.planner.syntax.grammar.SqlParser.CreateViewContext;
import dev.skein.planner.syntax.grammar.SqlParser.DeallocateContext;
import dev.skein.planner.syntax.grammar.SqlParser.DropContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExecuteContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExplainContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExplainOptionContext;
import dev.skein.planner.syntax.grammar.SqlParser.InsertContext;
import dev.skein.planner.syntax.grammar.SqlParser.OtherStatementContext;
import dev.skein.planner.syntax.grammar.SqlParser.PrepareContext;
import dev.skein.planner.syntax.grammar.SqlParser.QualifiedNameContext;
import dev.skein.planner.syntax.grammar.SqlParser.QueryStatementContext;
import dev.skein.planner.syntax.grammar.SqlParser.ResetContext;
import dev.skein.planner.syntax.grammar.SqlParser.SetContext;
import dev.skein.planner.syntax.grammar.SqlParser.SetTimeZoneContext;
import dev.skein.planner.syntax.grammar.SqlParser.ShowTablesContext;
import dev.skein.planner.syntax.grammar.SqlParser.StatementContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds one statement from its parse tree.
final class StatementBuilder {
    private static final List<String> VERBS = List.of(
            "SELECT",
            "WITH",
            "FROM",
            "VALUES",
            "CREATE",
            "DROP",
            "EXPLAIN",
            "SET",
            "RESET",
            "DESCRIBE",
            "SHOW",
            "INSERT");
    private static final Set<String> OTHER_VERBS = words("""
            ABORT ALTER ANALYSE ANALYZE ATTACH BEGIN CALL CHECKPOINT COMMENT COMMIT CONNECT COPY DELETE DETACH
            DISCONNECT EXPORT FORCE IMPORT INSTALL LOAD MERGE PRAGMA
            ROLLBACK SHOW START TRUNCATE UPDATE USE VACUUM""");
    private static final Set<String> OTHER_OBJECTS = words("""
            DATABASE FUNCTION INDEX LOCAL MACRO PERSISTENT RECURSIVE SCHEMA SECRET SECURE SEQUENCE TABLE TEMP TEMPORARY
            TRIGGER TYPE UNIQUE""");

    private final QueryBuilder queries = new QueryBuilder();

    Statement statement(StatementContext statement) {
        String text = Tokens.source(statement);
        return switch (statement) {
            case QueryStatementContext select -> new Statement.Select(text, queries.query(select.query()));
            case CreateViewContext create -> createView(text, create);
            case CreateTableContext create -> new TableStatementBuilder(queries).createTable(text, create);
            case InsertContext insert -> new TableStatementBuilder(queries).insert(text, insert);
            case DropContext drop -> drop(text, drop);
            case ExplainContext explain -> explain(text, explain);
            case CreateMacroContext create -> new MacroBuilder(queries).create(text, create);
            case PrepareContext prepare -> prepare(text, prepare);
            case ExecuteContext execute ->
                new Statement.Execute(text, Tokens.text(execute.name()), queries.arguments(execute.arguments()));
            case DeallocateContext drop -> new Statement.Deallocate(text, Tokens.text(drop.name()));
            case ShowTablesContext _ -> new Statement.ShowTables(text);
            case SetContext set -> set(text, set);
            case SetTimeZoneContext set ->
                new Statement.Set(text, "timezone", setting(queries.expression(set.expression())));
            case ResetContext reset -> {
                checkScope(reset.scope);
                yield new Statement.Set(text, Names.key(Tokens.text(reset.name())), null);
            }
            case OtherStatementContext other -> throw refuse(other);
            default -> throw new IllegalArgumentException(text);
        };
    }

    private Statement createView(String text, CreateViewContext create) {
        Statement.Creation creation = creation(create.REPLACE() != null, create.IF(), create.temporary != null);
        View view = new View(
                objectName(create.qualifiedName()), Tokens.names(create.names()), queries.query(create.query()));
        return new Statement.CreateView(text, view, creation);
    }

    static Statement.Creation creation(boolean orReplace, @Nullable TerminalNode ifNotExists, boolean temporary) {
        if (orReplace && ifNotExists != null) {
            throw SyntaxErrors.unexpected(ifNotExists.getSymbol(), "Write OR REPLACE or IF NOT EXISTS, not both");
        }
        return new Statement.Creation(orReplace, ifNotExists != null, temporary);
    }

    private static Statement drop(String text, DropContext drop) {
        String name = objectName(drop.qualifiedName());
        if (drop.MACRO() != null || drop.FUNCTION() != null) {
            return new Statement.DropMacro(text, name, drop.TABLE() != null, drop.IF() != null);
        }
        return drop.VIEW() != null
                ? new Statement.DropView(text, name, drop.IF() != null)
                : new Statement.DropTable(text, name, drop.IF() != null);
    }

    static String objectName(QualifiedNameContext name) {
        return new Relation.Named(at(name), Tokens.parts(name)).nameInDefaultSchema();
    }

    private Statement explain(String text, ExplainContext explain) {
        boolean analyze = explain.ANALYZE() != null;
        boolean kernels = false;
        for (ExplainOptionContext option : explain.explainOption()) {
            switch (Names.key(option.getText())) {
                case "analyze", "analyzetrue" -> analyze = true;
                case "kernels", "kernelstrue" -> kernels = true;
                default ->
                    throw at(option)
                            .unsupported(
                                    "The EXPLAIN option " + Names.quote(Tokens.source(option)),
                                    "The options are ANALYZE and KERNELS");
            }
        }
        if (explain.statement() instanceof OtherStatementContext other) {
            throw refuse(other);
        }
        if (!(explain.statement() instanceof QueryStatementContext select)) {
            throw at(explain.statement()).unsupported("EXPLAIN of anything but a query", "");
        }
        return new Statement.Explain(text, queries.query(select.query()), analyze, kernels);
    }

    private Statement prepare(String text, PrepareContext prepare) {
        StatementContext inner = prepare.statement();
        if (!(inner instanceof QueryStatementContext || inner instanceof InsertContext)) {
            throw at(inner).unsupported("PREPARE of anything but a query or INSERT", "");
        }
        return new Statement.Prepare(text, Tokens.text(prepare.name()), statement(inner));
    }

    private Statement set(String text, SetContext set) {
        checkScope(set.scope);
        String name = Names.key(Tokens.text(set.name()));
        if (set.expression() == null) {
            return new Statement.Set(
                    text,
                    name,
                    set.DEFAULT() != null ? null : Names.key(set.getStop().getText()));
        }
        return new Statement.Set(text, name, setting(queries.expression(set.expression())));
    }

    private static String setting(Expression value) {
        return switch (value) {
            case Expression.Literal literal -> literal.text();
            case Expression.Column word -> String.join(".", word.parts());
            default -> throw value.position().unsupported("An expression in SET", "Give a string, number or word");
        };
    }

    private static void checkScope(@Nullable Token scope) {
        if (scope != null && !Names.same(scope.getText(), "session")) {
            throw at(scope).unsupported("SET " + upper(scope), "Write SET name = value, which lasts for the session");
        }
    }

    private static SkeinException refuse(OtherStatementContext statement) {
        Token verb = statement.verb == null ? statement.getStart() : statement.verb;
        if (statement.kind != null) {
            return OTHER_OBJECTS.contains(upper(statement.kind))
                    ? at(verb).unsupported(
                                    upper(verb) + " " + upper(statement.kind),
                                    "Only tables, views and macros can be created and dropped")
                    : SyntaxErrors.unexpected(statement.kind, "Did you mean TABLE or VIEW?");
        }
        if (upper(verb).equals("SHOW")) {
            return at(verb).unsupported("This form of SHOW", "Write SHOW TABLES or DESCRIBE");
        }
        if (OTHER_VERBS.contains(upper(verb))) {
            return at(verb).unsupported(upper(verb), "Skein runs queries, and keeps tables that only INSERT changes");
        }
        List<String> slips = Names.slips(
                verb.getText(),
                Stream.concat(VERBS.stream(), OTHER_VERBS.stream()).toList());
        return SyntaxErrors.unexpected(
                verb,
                slips.isEmpty()
                        ? "A query starts with SELECT, FROM or WITH"
                        : "Did you mean " + slips.getFirst() + "?");
    }

    private static String upper(Token word) {
        return word.getText().toUpperCase(Locale.ROOT);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
