package dev.skein.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Coercions;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.SelectItem;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Replaces a use of a macro by its body, with the arguments in place of the parameters.
record Macros(ExpressionBinder caller) {
    private record Match(Macro.Overload overload, Map<String, Expression> arguments) {}

    /// Null if the call names no macro.
    @Nullable
    Expression expand(Expression.Call call) {
        Macro own = caller.binding().catalog().macro(call.name(), false);
        Macro macro = own != null ? own : BuiltInMacros.find(call.name());
        if (macro == null) {
            return call.name().equals("invoke") ? invoke(call) : null;
        }
        if (!call.equals(new Expression.Call(call.position(), call.name(), call.arguments()))) {
            throw call.position().bindError("DISTINCT, FILTER and ORDER BY are for aggregates, not for macros");
        }
        Match match = choose(macro, call.arguments(), call.position());
        Expression body = requireNonNull(match.overload.expression());
        if (!SyntaxTrees.find(body, Query.class::isInstance).isEmpty()) {
            match.arguments.replaceAll((_, argument) -> qualify(argument));
        }
        return substitute(body, match.arguments);
    }

    /// A macro over one aggregate may be used as a window function. Null if the call names no macro.
    @Nullable
    Expression expand(Expression.Window window) {
        Expression body = expand(window.call());
        if (body == null) {
            return null;
        }
        List<Object> aggregates =
                SyntaxTrees.find(body, node -> node instanceof Expression.Call call && Aggregates.exists(call.name()));
        if (aggregates.size() != 1) {
            throw window.position().bindError("A macro before OVER must hold exactly one aggregate");
        }
        Expression.Call aggregate = (Expression.Call) aggregates.getFirst();
        Expression windowed = new Expression.Window(
                window.position(), aggregate, window.order(), window.ignoreNulls(), window.over());
        return SyntaxTrees.rewrite(body, node -> aggregate.equals(node) ? windowed : null);
    }

    /// `invoke(lambda x: body, argument)` is a macro without a name.
    private Expression invoke(Expression.Call call) {
        List<Expression> given = call.arguments();
        if (given.isEmpty()
                || !(given.getFirst() instanceof Expression.Lambda lambda)
                || lambda.parameters().size() != given.size() - 1) {
            throw call.position().bindError("invoke takes a lambda, and an argument for each of its parameters");
        }
        Map<String, Expression> arguments = new HashMap<>();
        for (int index = 1; index < given.size(); index++) {
            Expression argument = qualify(given.get(index));
            int volatileCalls = caller.binding().volatileCalls();
            caller.operand(argument);
            if (caller.binding().volatileCalls() > volatileCalls) {
                throw argument.position().unsupported("A volatile argument of invoke", "Compute it in a derived table");
            }
            // Unlike a macro's argument, a literal keeps its own type.
            arguments.put(Names.key(lambda.parameters().get(index - 1)), Rewrites.call("coalesce", argument));
        }
        Set<String> free = Rewrites.columnsIn(given.subList(1, given.size()));
        Expression body = SyntaxTrees.rewrite(lambda.body(), node -> {
            if (node instanceof Expression.Lambda inner
                    && inner.parameters().stream().map(Names::key).anyMatch(free::contains)) {
                throw inner.position()
                        .unsupported("A parameter with the name of a column that invoke is given", "Rename it");
            }
            return node instanceof Expression.Call alias
                            && alias.name().equals("alias")
                            && alias.arguments().size() == 1
                            && alias.arguments().getFirst() instanceof Expression.Column column
                            && arguments.containsKey(Names.key(column.name()))
                    ? Rewrites.text(alias.position(), column.name())
                    : null;
        });
        return substitute(body, arguments);
    }

    /// Null if the function is no macro.
    @Nullable
    Query expand(Relation.TableFunction function) {
        Macro macro = caller.binding().catalog().macro(function.name(), true);
        if (macro == null) {
            return function.name().equals("repeat") && function.arguments().size() == 2 ? repeat(function) : null;
        }
        Match match = choose(macro, function.arguments(), function.position());
        return substitute(requireNonNull(match.overload.query()), match.arguments);
    }

    /// `repeat(value, count)` gives that many rows of the value, in a column that is named after it.
    private Query repeat(Relation.TableFunction function) {
        Expression value = function.arguments().getFirst();
        Value text = Constants.require(value, Type.VARCHAR, "repeat", caller.environment());
        Relation rows = new Relation.TableFunction(
                function.position(), "range", function.arguments().subList(1, 2));
        return Rewrites.select(
                List.of(new SelectItem.Single(value, text.isNull() ? "NULL" : text.toString())), rows, null, null);
    }

    /// Fails if a scalar macro uses a name that does not exist. Other faults may depend on the arguments.
    static void check(Macro macro, Environment environment) {
        for (Macro.Overload overload : macro.overloads()) {
            if (overload.expression() instanceof Expression body) {
                Map<String, Expression> arguments = new HashMap<>();
                overload.parameters()
                        .forEach(parameter ->
                                arguments.put(Names.key(parameter.name()), Rewrites.text(body.position(), null)));
                try {
                    ExpressionBinder.withoutColumns(environment, "a macro").operand(substitute(body, arguments));
                } catch (SkeinException failure) {
                    if (failure.getMessage().startsWith("Unknown ")) {
                        throw failure;
                    }
                }
            }
        }
    }

    /// `arguments` are by the keys of their names.
    static <T> T substitute(T body, Map<String, Expression> arguments) {
        return SyntaxTrees.rewrite(body, node -> switch (node) {
            case Expression.Column column
            when arguments.containsKey(Names.key(column.parts().getFirst())) -> {
                Expression value =
                        requireNonNull(arguments.get(Names.key(column.parts().getFirst())));
                for (String field : column.parts().subList(1, column.parts().size())) {
                    value = Rewrites.call("struct_extract", value, Rewrites.text(column.position(), field));
                }
                yield value;
            }
            case Expression.Lambda lambda -> substituteInside(lambda, arguments);
            case SelectItem.Star star ->
                new SelectItem.Star(
                        star.position(),
                        star.table(),
                        star.excluded(),
                        star.replaced().stream()
                                .map(old -> new SelectItem.Replacement(
                                        old.column(), substitute(old.expression(), arguments)))
                                .toList(),
                        star.renamed());
            default -> null;
        });
    }

    /// A parameter of the lambda hides one of the macro, and is renamed if it would capture a name in an argument.
    private static Expression substituteInside(Expression.Lambda lambda, Map<String, Expression> arguments) {
        Set<String> taken = new HashSet<>();
        for (Object name : SyntaxTrees.find(List.copyOf(arguments.values()), Expression.Column.class::isInstance)) {
            taken.add(Names.key(((Expression.Column) name).parts().getFirst()));
        }
        Map<String, Expression> visible = new HashMap<>(arguments);
        List<String> parameters = new ArrayList<>();
        for (String parameter : lambda.parameters()) {
            String name = parameter;
            visible.remove(Names.key(parameter));
            while (taken.contains(Names.key(name))) {
                name += "'";
                visible.put(Names.key(parameter), new Expression.Column(lambda.position(), List.of(name)));
            }
            parameters.add(name);
        }
        return new Expression.Lambda(lambda.position(), parameters, substitute(lambda.body(), visible));
    }

    /// Keeps a subquery in the body from capturing the caller's columns.
    private Expression qualify(Expression argument) {
        return SyntaxTrees.rewrite(argument, node -> {
            caller.binding().budget().countExpression(argument.position());
            if (node instanceof Expression.Column name && caller.scope().find(name) instanceof Scope.Column column) {
                return Rewrites.reference(column, caller.scope(), name.position());
            }
            return node instanceof Query || node instanceof Expression.Lambda ? node : null;
        });
    }

    private Match choose(Macro macro, List<Expression> arguments, Position position) {
        List<Match> best = new ArrayList<>();
        int lowest = Integer.MAX_VALUE;
        for (Macro.Overload overload : macro.overloads()) {
            Map<String, Expression> assigned = assign(overload, arguments);
            int cost = assigned == null ? -1 : convert(overload, assigned);
            if (assigned != null && cost >= 0 && cost <= lowest) {
                if (cost < lowest) {
                    best.clear();
                }
                lowest = cost;
                best.add(new Match(overload, assigned));
            }
        }
        if (best.size() != 1) {
            String signatures = macro.overloads().stream()
                    .map(overload -> overload.parameters().stream()
                            .map(Macro.Parameter::name)
                            .collect(Collectors.joining(", ", macro.name() + "(", ")")))
                    .collect(Collectors.joining(" or "));
            String problem =
                    best.isEmpty() ? "The arguments do not fit the macro " : "The arguments fit several overloads of ";
            throw position.error(ErrorCode.BINDER, problem + Names.quote(macro.name()), "Write " + signatures);
        }
        return best.getFirst();
    }

    /// Null unless each parameter gets exactly one value.
    private static @Nullable Map<String, Expression> assign(Macro.Overload overload, List<Expression> arguments) {
        List<String> names = overload.parameters().stream()
                .map(parameter -> Names.key(parameter.name()))
                .toList();
        if (arguments.size() > names.size()) {
            return null;
        }
        Map<String, Expression> assigned = new HashMap<>();
        for (Expression argument : arguments) {
            String name =
                    argument instanceof Expression.Named named ? Names.key(named.name()) : names.get(assigned.size());
            Expression value = argument instanceof Expression.Named named ? named.value() : argument;
            if (!names.contains(name) || assigned.put(name, value) != null) {
                return null;
            }
        }
        for (Macro.Parameter parameter : overload.parameters()) {
            if (parameter.byDefault() != null) {
                assigned.putIfAbsent(Names.key(parameter.name()), parameter.byDefault());
            }
        }
        return assigned.size() == names.size() ? assigned : null;
    }

    /// Casts the arguments of typed parameters. Returns how far the arguments are from the parameters, or -1 if one
    /// does not widen to its type.
    private int convert(Macro.Overload overload, Map<String, Expression> arguments) {
        int cost = 0;
        for (Macro.Parameter parameter : overload.parameters()) {
            Expression.TypeName name = parameter.type();
            if (name == null) {
                cost += 2;
                continue;
            }
            Expression argument = requireNonNull(arguments.get(Names.key(parameter.name())));
            Type type = caller.binding().dialect().type(name);
            Type given = caller.operand(argument).type();
            if (!Coercions.castsImplicitly(given, type)) {
                return -1;
            }
            cost += given.equals(type) ? 0 : 1;
            arguments.put(Names.key(parameter.name()), new Expression.Cast(argument.position(), argument, name, false));
        }
        return cost;
    }
}
