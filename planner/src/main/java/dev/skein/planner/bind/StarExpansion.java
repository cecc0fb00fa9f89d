package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.nested.Nested;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.SelectItem;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes out the stars that stand inside expressions: `COLUMNS(…)` repeats its expression for each column that it
/// selects, `*COLUMNS(…)` becomes several arguments, and `* LIKE 'pattern'` selects columns by name.
record StarExpansion(Environment environment, Scope scope) {
    private static final Set<String> NAME_TESTS = Set.of("regexp_full_match", "~~~", "glob", "regexp_matches");
    private static final Pattern GROUP = Pattern.compile("\\\\(.?)");

    /// `name` is the column's in its table, and `label` what a star calls it.
    record Member(String name, String label, Expression expression) {}

    /// `pattern` is the regular expression that chose the members, if one did.
    private record Selection(List<Member> members, @Nullable Expression pattern) {}

    List<Member> members(SelectItem.Star star) {
        Position position = star.position();
        List<Member> members = new ArrayList<>();
        for (Scope.Column column : SelectList.columnsOf(star, scope)) {
            environment.binding().budget().countExpression(position);
            Member member = new Member(column.name(), column.name(), Rewrites.reference(column, scope, position));
            for (SelectItem.Renaming renaming : star.renamed()) {
                if (SelectList.denotes(renaming.column(), column)) {
                    member = new Member(column.name(), renaming.name(), member.expression);
                }
            }
            for (SelectItem.Replacement replacement : star.replaced()) {
                if (SelectList.denotes(replacement.column(), column)) {
                    member = new Member(column.name(), replacement.column().name(), replacement.expression());
                }
            }
            members.add(member);
        }
        return members;
    }

    List<SelectItem.Single> items(SelectItem.Single item) {
        if (SyntaxTrees.find(item, StarExpansion::isStar).isEmpty()) {
            return List.of(item);
        }
        Expression expression = unpack(item.expression());
        List<Object> stars = SyntaxTrees.find(expression, StarExpansion::isStar);
        if (stars.isEmpty()) {
            return List.of(new SelectItem.Single(expression, item.alias()));
        }
        boolean byName = isTestOfName(expression);
        Selection selection =
                byName ? testNames(expression, (Expression.Star) stars.getFirst()) : common(expression, stars);
        List<SelectItem.Single> items = new ArrayList<>();
        for (Member member : selection.members) {
            boolean whole = byName || isStar(expression);
            Expression copy = whole
                    ? member.expression
                    : SyntaxTrees.rewrite(expression, node -> {
                        environment.binding().budget().countExpression(expression.position());
                        return isStar(node) ? member.expression : outsideQueries(node);
                    });
            String name = whole ? member.label : member.expression instanceof Expression.Column ? member.name : null;
            items.add(
                    new SelectItem.Single(copy, item.alias() == null ? name : rename(item.alias(), member, selection)));
        }
        return items;
    }

    List<Expression> expressions(Expression expression) {
        return items(new SelectItem.Single(expression, null)).stream()
                .map(SelectItem.Single::expression)
                .toList();
    }

    /// The condition holds for every column.
    Expression condition(Expression condition) {
        if (condition instanceof Expression.And and) {
            return new Expression.And(
                    and.position(), and.terms().stream().map(this::condition).toList());
        }
        boolean bare = condition instanceof Expression.Star || isTestOfName(condition);
        return bare ? condition : Rewrites.all(condition.position(), expressions(condition));
    }

    List<Query.SortItem> keys(List<Query.SortItem> keys) {
        return keys.stream()
                .flatMap(item -> item.key() instanceof Expression key
                        ? expressions(key).stream().map(item::withKey)
                        : Stream.of(item))
                .toList();
    }

    private static boolean isStar(Object node) {
        return node instanceof Expression.Star || node instanceof Expression.Columns;
    }

    private static @Nullable Object outsideQueries(Object node) {
        return node instanceof Query ? node : null;
    }

    private Expression unpack(Expression expression) {
        return SyntaxTrees.rewrite(expression, node -> switch (node) {
            case Expression.Call call ->
                SyntaxTrees.rewriteParts(call.withArguments(spread(call.arguments())), this::unpackPart);
            case Expression.InList in ->
                SyntaxTrees.rewriteParts(
                        new Expression.InList(in.position(), in.argument(), spread(in.values())), this::unpackPart);
            default -> outsideQueries(node);
        });
    }

    private @Nullable Object unpackPart(Object node) {
        return node instanceof Expression expression ? unpack(expression) : outsideQueries(node);
    }

    private List<Expression> spread(List<Expression> arguments) {
        return arguments.stream()
                .flatMap(argument -> argument instanceof Expression.Call call
                                && call.name().equals("unpack")
                                && call.arguments().size() == 1
                        ? expressions(call.arguments().getFirst()).stream()
                        : Stream.of(argument))
                .toList();
    }

    private static boolean isTestOfName(Expression expression) {
        return switch (expression) {
            case Expression.Not not -> isTestOfName(not.condition());
            case Expression.Like like -> like.text() instanceof Expression.Star;
            case Expression.Call call -> isTestOfName(call.name(), call.arguments());
            case Expression.Operator operator -> isTestOfName(operator.symbol(), operator.operands());
            default -> false;
        };
    }

    private static boolean isTestOfName(String function, List<Expression> arguments) {
        return NAME_TESTS.contains(function)
                && arguments.size() >= 2
                && arguments.getFirst() instanceof Expression.Star;
    }

    private Selection testNames(Expression test, Expression.Star star) {
        List<Member> members = filter(
                star.star(), name -> SyntaxTrees.rewrite(test, node -> node instanceof Expression.Star ? name : null));
        boolean regular = test instanceof Expression.Call call
                && call.name().startsWith("regexp")
                && call.arguments().size() == 2;
        return new Selection(
                members, regular ? ((Expression.Call) test).arguments().getLast() : null);
    }

    /// What every star of the expression selects.
    private Selection common(Expression expression, List<Object> stars) {
        if (expression instanceof Expression.Star star) {
            return new Selection(members(star.star()), null);
        }
        for (Object misplaced : SyntaxTrees.find(expression, node -> isStar(node) || isUnpack(node))) {
            if (!(misplaced instanceof Expression.Columns)) {
                throw isUnpack(misplaced)
                        ? ((Expression) misplaced)
                                .position()
                                .bindError("*COLUMNS stands only among arguments or after IN")
                        : misplacedStar(((Expression) misplaced).position());
            }
        }
        Selection first = select((Expression.Columns) stars.getFirst());
        for (Object other : stars.subList(1, stars.size())) {
            if (!texts(select((Expression.Columns) other)).equals(texts(first))) {
                throw expression.position().bindError("The COLUMNS of one expression must select the same columns");
            }
        }
        return first;
    }

    private static boolean isUnpack(Object node) {
        return node instanceof Expression.Call call && call.name().equals("unpack");
    }

    static SkeinException misplacedStar(Position position) {
        return position.error(
                ErrorCode.BINDER, "A star cannot stand here", "In SELECT, WHERE and ORDER BY, write COLUMNS(*)");
    }

    private List<String> texts(Selection selection) {
        return selection.members.stream()
                .map(member -> environment.binding().dialect().columnName(member.expression))
                .toList();
    }

    private Selection select(Expression.Columns columns) {
        Position position = columns.position();
        SelectItem.Star everything = SelectItem.Star.everything(position);
        if (columns.parameter() instanceof String parameter) {
            return new Selection(
                    filter(
                            everything,
                            name -> Macros.substitute(columns.selector(), Map.of(Names.key(parameter), name))),
                    null);
        }
        if (columns.selector() instanceof Expression.Star star) {
            return new Selection(requireSome(members(star.star()), position), null);
        }
        Expression selector = SyntaxTrees.rewrite(
                columns.selector(), node -> node instanceof Expression.Star star ? listOfNames(star) : null);
        Type type = ExpressionBinder.withoutColumns(environment, "COLUMNS")
                .operand(selector)
                .type();
        if (type.equals(Type.VARCHAR)) {
            return new Selection(filter(everything, name -> Rewrites.call("regexp_matches", name, selector)), selector);
        }
        Type names = Type.list(Type.VARCHAR);
        if (!type.equals(names)
                || !(Constants.require(selector, names, "COLUMNS", environment) instanceof Value.Bytes list)) {
            throw position.bindError("COLUMNS takes a star, a regular expression, a list of names or a lambda");
        }
        List<Member> members = members(everything);
        List<String> known = members.stream().map(Member::name).toList();
        Set<String> wanted = new HashSet<>();
        for (Value name : Nested.values(names, list)) {
            String text = name.isNull() ? "NULL" : name.toString();
            if (name.isNull() || known.stream().noneMatch(column -> Names.same(column, text))) {
                throw ColumnBinder.unknownColumn(new Expression.Column(position, List.of(text)), known);
            }
            wanted.add(Names.key(text));
        }
        members.removeIf(member -> !wanted.contains(Names.key(member.name)));
        return new Selection(requireSome(members, position), null);
    }

    private Expression listOfNames(Expression.Star star) {
        List<Expression> names = members(star.star()).stream()
                .map(member -> Rewrites.text(star.position(), member.name))
                .toList();
        return new Expression.Call(star.position(), "list_value", names);
    }

    private List<Member> filter(SelectItem.Star star, UnaryOperator<Expression> test) {
        List<Member> members = members(star);
        members.removeIf(member -> {
            Expression condition = test.apply(Rewrites.text(star.position(), member.name));
            return !Constants.require(condition, Type.BOOLEAN, "COLUMNS", environment)
                    .equals(Value.TRUE);
        });
        return requireSome(members, star.position());
    }

    private static List<Member> requireSome(List<Member> members, Position position) {
        if (members.isEmpty()) {
            throw position.bindError("No column matches");
        }
        return members;
    }

    /// In an alias, `\0` stands for the column's name, and `\1` to `\9` for the groups of the regular expression.
    private String rename(String alias, Member member, Selection selection) {
        Position position = member.expression.position();
        String name = GROUP.matcher(alias).replaceAll(escape -> {
            String code = escape.group(1);
            if (code.equals("\\") || code.equals("0")) {
                return Matcher.quoteReplacement(code.equals("0") ? member.name : code);
            }
            if (selection.pattern == null || !code.matches("[1-9]")) {
                throw position.bindError(
                        "The alias " + Names.quote(alias) + " refers to no group of a regular expression");
            }
            Expression group = Rewrites.call(
                    "regexp_extract",
                    Rewrites.text(position, member.name),
                    selection.pattern,
                    Rewrites.number(position, Integer.parseInt(code)));
            Value text = Constants.require(group, Type.VARCHAR, "COLUMNS", environment);
            return Matcher.quoteReplacement(text.isNull() ? "" : text.toString());
        });
        return name.isEmpty() ? member.name : name;
    }
}
