package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.type.Value;
import dev.skein.planner.Parameters;
import dev.skein.planner.syntax.ParameterNames;
import dev.skein.planner.syntax.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A parsed script, whose last statement may have parameters. Each run is planned anew, with its values as constants,
/// so it sees the files and views of that moment, and is optimized as if the values had been written. Thread-safe.
public final class Prepared {
    /// What can be said of a script before it runs.
    ///
    /// @param parameters each has the type that its place asks for, or the type NULL if any would do
    /// @param columns the result's, given values of those types; null if only a run can tell
    public record Shape(List<Field> parameters, @Nullable List<Field> columns) {}

    private final Session session;
    private final String script;
    private final List<Statement> statements;
    private final List<String> names;

    Prepared(Session session, String script) {
        this.session = session;
        this.script = script;
        this.statements = Session.parse(script);
        this.names = statements.isEmpty() ? List.of() : ParameterNames.of(statements.getLast());
        if (statements.stream().limit(Math.max(0, statements.size() - 1)).anyMatch(Prepared::hasParameters)) {
            throw new SkeinException(ErrorCode.BINDER, "Only the last statement of a script can have parameters");
        }
        if (!names.isEmpty() && !StatementRunner.takesParameters(statements.getLast())) {
            throw new SkeinException(ErrorCode.BINDER, "Only a query, INSERT or CREATE TABLE AS can have parameters");
        }
    }

    /// `1`, `2` and so on, or the names in the order in which they first appear.
    public List<String> parameterNames() {
        return names;
    }

    public boolean returnsRows() {
        return !statements.isEmpty() && StatementRunner.returnsRows(statements.getLast());
    }

    /// Binds the statement without running it. A failure that a value or an earlier statement could cure is left to
    /// the run; any other is thrown.
    public Shape shape() {
        Parameters open = Parameters.open();
        List<Field> columns = returnsRows() ? null : List.of();
        try {
            columns = columns(open);
            if (!names.isEmpty()) {
                columns = columns(Parameters.of(
                        names,
                        names.stream()
                                .map(name -> new Expr.Literal(Value.NULL, open.wanted(name)))
                                .toList()));
            }
        } catch (SkeinException failure) {
            if (!open.reached() && statements.size() == 1) {
                throw failure;
            }
        }
        return new Shape(
                names.stream().map(name -> new Field(name, open.wanted(name))).toList(), isCertain() ? columns : null);
    }

    /// The result's columns for these values; null if earlier statements must run first.
    public @Nullable List<Field> columns(List<Expr.Literal> values) {
        return isCertain() ? columns(bind(values)) : null;
    }

    /// `values` are in the order of [#parameterNames].
    public Query query(List<Expr.Literal> values) {
        return session.query(script, () -> statements, bind(values));
    }

    /// Runs one of this script's queries to its end, and returns how many rows it has stored.
    public long update(Query query) {
        query.start();
        Long stored = returnsRows()
                ? null
                : query.readNext(count -> count.column(0).value(0) instanceof Value.Int(long rows) ? rows : 0L);
        Rows.skip(query::next);
        return stored == null ? 0 : stored;
    }

    private boolean isCertain() {
        return !returnsRows() || (statements.size() == 1 && !(statements.getFirst() instanceof Statement.Execute));
    }

    private List<Field> columns(Parameters parameters) {
        return returnsRows() || !names.isEmpty()
                ? session.binding(
                        parameters,
                        (planner, catalog) -> StatementRunner.columns(statements.getLast(), planner, catalog))
                : List.of();
    }

    private Parameters bind(List<Expr.Literal> values) {
        if (values.size() != names.size()) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT,
                    "The statement takes %d parameter values, and was given %d".formatted(names.size(), values.size()));
        }
        return Parameters.of(names, values);
    }

    private static boolean hasParameters(Statement statement) {
        return !ParameterNames.of(statement).isEmpty();
    }
}
