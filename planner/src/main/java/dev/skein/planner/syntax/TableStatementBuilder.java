package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.ErrorCode;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.ColumnOptionContext;
import dev.skein.planner.syntax.grammar.SqlParser.ConstraintContext;
import dev.skein.planner.syntax.grammar.SqlParser.CreateTableContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExpressionContext;
import dev.skein.planner.syntax.grammar.SqlParser.InsertContext;
import dev.skein.planner.syntax.grammar.SqlParser.NestedQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.QueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.TableElementContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValuesContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/// Builds CREATE TABLE and INSERT.
final class TableStatementBuilder {
    private final QueryBuilder queries;
    private final List<TableDefinition.Key> keys = new ArrayList<>();
    private final List<TableDefinition.Check> checks = new ArrayList<>();

    TableStatementBuilder(QueryBuilder queries) {
        this.queries = queries;
    }

    Statement createTable(String text, CreateTableContext create) {
        Statement.Creation creation =
                StatementBuilder.creation(create.REPLACE() != null, create.IF(), create.temporary != null);
        String name = StatementBuilder.objectName(create.qualifiedName());
        if (create.query() != null) {
            Query query = queries.query(create.query());
            if (create.NO() != null) {
                Expression none = new Expression.Literal(at(create), Expression.LiteralKind.NUMBER, "0");
                query = new Query.Ordered(at(create), query, List.of(), none, null);
            }
            return new Statement.CreateTableAs(text, name, creation, Tokens.names(create.names()), query);
        }
        List<TableDefinition.Column> columns = new ArrayList<>();
        for (TableElementContext element : create.tableElement()) {
            if (element.constraint() != null) {
                constraint(
                        element.constraint(), Tokens.names(element.constraint().names(0)));
            } else {
                columns.add(column(element));
            }
        }
        if (columns.isEmpty()) {
            throw at(create).bindError("A table needs at least one column");
        }
        TableDefinition definition = new TableDefinition(List.copyOf(columns), List.copyOf(keys), List.copyOf(checks));
        return new Statement.CreateTable(text, name, creation, definition);
    }

    private TableDefinition.Column column(TableElementContext column) {
        String name = Tokens.text(column.alias());
        if (column.AS() != null) {
            throw at(column).unsupported("A generated column", "Compute it in a view");
        }
        boolean notNull = false;
        Expression byDefault = null;
        for (ColumnOptionContext option : column.columnOption()) {
            if (option.constraint() != null) {
                constraint(option.constraint(), List.of(name));
            } else if (option.DEFAULT() != null) {
                byDefault = queries.value(option.value());
            } else if (option.COLLATE() != null) {
                throw at(option).unsupported("COLLATE", "Compare lower(text)");
            } else {
                notNull |= option.NOT() != null;
            }
        }
        return new TableDefinition.Column(name, TypeNames.of(column.type()), notNull, byDefault);
    }

    private void constraint(ConstraintContext constraint, List<String> columns) {
        if (constraint.REFERENCES() != null) {
            throw at(constraint).unsupported("FOREIGN KEY", "Leave the constraint out");
        }
        if (constraint.CHECK() != null) {
            ExpressionContext condition = constraint.expression();
            checks.add(new TableDefinition.Check(queries.expression(condition), Tokens.source(condition)));
            return;
        }
        boolean primary = constraint.PRIMARY() != null;
        if (columns.isEmpty()
                || (!constraint.names().isEmpty() && constraint.getParent() instanceof ColumnOptionContext)) {
            throw at(constraint).error(ErrorCode.SYNTAX, "A key either follows its column or lists its columns", "");
        }
        if (primary && keys.stream().anyMatch(TableDefinition.Key::primary)) {
            throw at(constraint).bindError("A table has at most one PRIMARY KEY");
        }
        keys.add(new TableDefinition.Key(at(constraint), columns, primary));
    }

    Statement insert(String text, InsertContext insert) {
        if (insert.OR() != null || insert.ON() != null || insert.RETURNING() != null) {
            String feature = insert.RETURNING() != null ? "RETURNING" : "INSERT with a rule for conflicts";
            throw at(insert).unsupported(feature, "Write a plain INSERT");
        }
        List<String> columns = Tokens.names(insert.names());
        boolean byName = insert.NAME() != null;
        ValuesContext values = insert.query() == null ? null : soleValues(insert.query());
        if ((byName && (values != null || !columns.isEmpty())) || (insert.query() == null && !columns.isEmpty())) {
            throw at(insert)
                    .bindError("BY NAME takes a query, and neither it nor DEFAULT VALUES takes a list of columns");
        }
        Statement.Inserted rows;
        if (insert.query() == null) {
            rows = new Statement.Inserted.Defaults();
        } else if (values != null) {
            rows = new Statement.Inserted.Cells(values.valuesRow().stream()
                    .map(row -> row.expressions().expression().stream()
                            .map(this::cell)
                            .toList())
                    .toList());
        } else {
            Supplier<Query> source = () -> queries.query(insert.query());
            rows = new Statement.Inserted.Result(queries.with(insert.with(), source), byName);
        }
        return new Statement.Insert(
                text, at(insert.qualifiedName()), StatementBuilder.objectName(insert.qualifiedName()), columns, rows);
    }

    private Optional<Expression> cell(ExpressionContext cell) {
        boolean isDefault =
                cell.getStart().getType() == SqlLexer.DEFAULT && cell.getStart().equals(cell.getStop());
        return isDefault ? Optional.empty() : Optional.of(queries.expression(cell));
    }

    /// The VALUES that are the whole of a query, whose cells are cast straight to their columns' types.
    private static @Nullable ValuesContext soleValues(QueryContext query) {
        ParseTree node = query;
        while (node.getChildCount() == 1 || node instanceof NestedQueryContext) {
            node = node instanceof NestedQueryContext nested ? nested.query() : node.getChild(0);
        }
        return node instanceof ValuesContext values ? values : null;
    }
}
