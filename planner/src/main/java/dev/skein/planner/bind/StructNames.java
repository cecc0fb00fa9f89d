package dev.skein.planner.bind;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.SelectItem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The names that stand for something other than a column: a lambda's parameter, a field of a STRUCT, a table's row,
/// and `struct.*`.
record StructNames(ExpressionBinder expressions) {
    /// The innermost parameter that the name starts with, and any fields after it.
    @Nullable
    Operand parameter(Expression.Column reference) {
        for (LambdaBinder.Parameter parameter :
                expressions.clause().parameters().reversed()) {
            if (Names.same(parameter.name(), reference.parts().getFirst())) {
                return fields(new Operand(parameter.reference(), false, reference.position()), reference, 1);
            }
        }
        return null;
    }

    /// For a name that is no column: the fields of the longest start of it that is one, or else a row.
    @Nullable
    Operand resolve(Expression.Column reference) {
        Position position = reference.position();
        for (int length = reference.parts().size() - 1; length > 0; length--) {
            Operand found = expressions
                    .columns()
                    .plain(new Expression.Column(position, reference.parts().subList(0, length)));
            if (found != null && (found.type().isNested() || found.type().equals(Type.JSON))) {
                return fields(found, reference, length);
            }
        }
        List<Scope.Column> row = reference.parts().size() == 1 ? columnsOf(reference.name()) : List.of();
        return row.isEmpty()
                ? null
                : NestedBinder.struct(
                        row.stream().map(Scope.Column::name).toList(),
                        row.stream()
                                .map(column -> expressions.scope().read(column, position))
                                .toList(),
                        position);
    }

    /// The items of `struct.*`, or null for a star of a table.
    @Nullable
    List<SelectItem.Single> star(SelectItem.Star star) {
        if (!(star.table() instanceof String name) || !columnsOf(name).isEmpty()) {
            return null;
        }
        Scope.Column struct = expressions.scope().find(new Expression.Column(star.position(), List.of(name)));
        if (struct == null || struct.field().type().names().isEmpty()) {
            return null;
        }
        Type type = struct.field().type();
        List<Scope.Column> fields = new ArrayList<>();
        for (String field : type.names()) {
            fields.add(new Scope.Column(name, new Field(field, type.member(fields.size())), fields.size(), false));
        }
        return new StarExpansion(
                        expressions.environment(), new Scope(expressions.scope().plan(), fields))
                .members(star).stream()
                        .map(member -> new SelectItem.Single(member.expression(), member.label()))
                        .toList();
    }

    private List<Scope.Column> columnsOf(String table) {
        return expressions.scope().columns().stream()
                .filter(column -> column.isIn(table))
                .toList();
    }

    private Operand fields(Operand start, Expression.Column reference, int from) {
        Operand value = start;
        for (String name : reference.parts().subList(from, reference.parts().size())) {
            value = new NestedBinder(expressions).field(value, name);
        }
        return value;
    }
}
