package dev.skein.planner.bind;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.Catalog;
import dev.skein.planner.Parameters;
import dev.skein.planner.Runner;
import dev.skein.planner.dialect.Dialect;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import dev.skein.planner.syntax.View;
import java.util.List;

/// Binds one statement.
public final class Binder {
    private final Binding binding;

    public Binder(Catalog catalog, Runner runner, Dialect dialect) {
        this(catalog, runner, dialect, Parameters.none());
    }

    public Binder(Catalog catalog, Runner runner, Dialect dialect, Parameters parameters) {
        this.binding = new Binding(catalog, runner, dialect, parameters);
    }

    public BoundQuery bind(Query query) {
        return QueryBinder.bind(query, Environment.root(binding));
    }

    /// Binds a view as if it were already stored.
    public BoundQuery bind(View view) {
        return binding.tables().definition(view);
    }

    public BoundQuery bind(Statement.Insert insert, List<Field> columns, TableDefinition definition) {
        return new InsertBinder(insert, columns, definition, Environment.root(binding)).bind();
    }

    /// The rows of the new table, whose columns have distinct names.
    public BoundQuery bind(Statement.CreateTableAs create) {
        BoundQuery query = bind(create.query());
        Scope table = Scope.of(query, null).aliased(create.query().position(), create.name(), create.columns());
        return new BoundQuery(
                query.plan(), table.columns().stream().map(Scope.Column::name).toList());
    }

    public List<Field> columns(TableDefinition definition) {
        return InsertBinder.columns(definition, Environment.root(binding));
    }

    public Expr.Literal constant(Expression expression) {
        Environment environment = Environment.root(binding);
        Type type = ExpressionBinder.withoutColumns(environment, "EXECUTE")
                .operand(expression)
                .type();
        return new Expr.Literal(Constants.require(expression, type, "EXECUTE", environment), type);
    }

    public void check(Macro macro) {
        Macros.check(macro, Environment.root(binding));
    }
}
