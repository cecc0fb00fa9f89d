package dev.skein.planner.explain;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/// Prints expressions as SQL, over columns with the given names.
record ExpressionPrinter(List<String> names) {
    private static final Set<String> INFIX = Set.of("+", "-", "*", "/", "//", "%", "||", "like", "ilike");
    private static final int MAX_LIST_ITEMS = 12;
    private static final int MAX_NAME_LENGTH = 80;

    String print(Expr expression) {
        return switch (expression) {
            case Expr.Column column -> names.get(column.index());
            case Expr.Literal(Value value, Type type) -> literal(value, type);
            case Expr.Call call -> call(call);
            case Expr.Cast(Expr argument, Type type, boolean orNull) ->
                (orNull ? "TRY_CAST(" : "CAST(") + print(argument) + " AS " + type + ")";
            case Expr.Compare compare ->
                operand(compare.left()) + " " + compare.comparison().symbol() + " " + operand(compare.right());
            case Expr.IsNull(Expr argument) -> operand(argument) + " IS NULL";
            case Expr.Apply apply -> lambda(apply);
            case Expr.In in -> in(in);
            case Expr.And(List<Expr> terms) -> conjunction(terms);
            case Expr.Or(List<Expr> terms) -> terms(terms, " OR ");
            case Expr.Case choice -> choice(choice.parts());
            case Expr.Coalesce coalesce -> "coalesce(" + list(coalesce.arguments()) + ")";
        };
    }

    String conjunction(List<Expr> conjuncts) {
        return conjuncts.size() == 1 ? print(conjuncts.getFirst()) : terms(conjuncts, " AND ");
    }

    String list(List<Expr> expressions) {
        return expressions.stream().map(this::print).collect(Collectors.joining(", "));
    }

    /// What to call a computed column further up. It is kept short, since names are built from names.
    String name(Expr expression) {
        String text = operand(expression);
        return text.length() <= MAX_NAME_LENGTH ? text : text.substring(0, MAX_NAME_LENGTH - 3) + "...";
    }

    String aggregate(String function, List<Integer> arguments, boolean distinct, int filter) {
        return function + "(" + (distinct ? "DISTINCT " : "") + (arguments.isEmpty() ? "*" : columns(arguments)) + ")"
                + (filter < 0 ? "" : " FILTER " + names.get(filter));
    }

    String columns(List<Integer> columns) {
        return columns.stream().map(names::get).collect(Collectors.joining(", "));
    }

    String sortKey(int column, boolean descending, boolean nullsFirst) {
        return names.get(column) + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : "");
    }

    private String terms(List<Expr> terms, String separator) {
        return terms.stream()
                .map(term -> term instanceof Expr.And || term instanceof Expr.Or ? operand(term) : print(term))
                .collect(Collectors.joining(separator));
    }

    private String operand(Expr expression) {
        boolean compound = expression instanceof Expr.Condition
                || (expression instanceof Expr.Call call && INFIX.contains(call.function()));
        return compound ? "(" + print(expression) + ")" : print(expression);
    }

    private String call(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        if (INFIX.contains(call.function()) && arguments.size() == 2) {
            return operand(arguments.getFirst()) + " " + call.function() + " " + operand(arguments.getLast());
        }
        return call.function() + "(" + list(arguments) + ")";
    }

    private String lambda(Expr.Apply apply) {
        List<String> columns = new ArrayList<>(List.of("element", "place"));
        apply.arguments().stream().skip(1).map(this::name).forEach(columns::add);
        List<Expr> shown = apply.arguments().subList(0, apply.traversal() == Expr.Traversal.FOLD ? 2 : 1);
        if (apply.traversal() == Expr.Traversal.FOLD || apply.traversal() == Expr.Traversal.REDUCE) {
            columns.set(Expr.Apply.RUNNING, "running");
        }
        return apply.traversal() + "(" + list(shown) + ": " + new ExpressionPrinter(columns).print(apply.body()) + ")";
    }

    private String in(Expr.In in) {
        List<String> items = new ArrayList<>();
        for (Value value :
                in.values().subList(0, Math.min(MAX_LIST_ITEMS, in.values().size()))) {
            items.add(literal(value, in.argument().type()));
        }
        if (items.size() < in.values().size()) {
            items.add("... " + (in.values().size() - items.size()) + " more");
        }
        return operand(in.argument()) + " IN (" + String.join(", ", items) + ")";
    }

    private String choice(List<Expr> parts) {
        StringBuilder text = new StringBuilder("CASE");
        for (int part = 0; part + 1 < parts.size(); part += 2) {
            text.append(" WHEN ").append(print(parts.get(part)));
            text.append(" THEN ").append(print(parts.get(part + 1)));
        }
        return text.append(" ELSE ")
                .append(print(parts.getLast()))
                .append(" END")
                .toString();
    }

    private static String literal(Value value, Type type) {
        if (value.isNull()) {
            return "NULL";
        }
        String text = ValueText.format(type, value);
        if (type.isNumeric() || type.equals(Type.BOOLEAN)) {
            return text;
        }
        return (type.equals(Type.VARCHAR) ? "'" : type + " '")
                + text.replace("'", "''").replace("\n", "\\n") + "'";
    }
}
