package dev.skein.tests.fuzz;

import static dev.skein.tests.fuzz.Shrinker.optional;
import static dev.skein.tests.fuzz.Shrinker.typed;

import dev.skein.tests.fuzz.RandomExpressions.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Makes queries that nest joins, subqueries, aggregates, windows and set operations, to catch the optimizer moving
/// something that it must not. Each has exactly one right answer. The text is marked for the [Shrinker].
public final class RandomQueries {
    private final Dice dice;
    private final RandomExpressions expressions;
    private int aliases;
    private List<Kind> commonTable = List.of();

    public RandomQueries(long seed) {
        dice = new Dice(seed);
        expressions = new RandomExpressions(dice);
    }

    public String query() {
        String with = "";
        if (dice.oneIn(3)) {
            List<Kind> kinds = kinds();
            with = optional("WITH w AS (" + select(kinds, 1, List.of()) + ") ");
            commonTable = kinds;
        }
        return with + select(kinds(), 1 + dice.below(3), List.of());
    }

    private List<Kind> kinds() {
        return List.of(Kind.SMALL, dice.kind(), dice.kind());
    }

    private String select(List<Kind> kinds, int depth, List<Column> outer) {
        if (depth > 0 && dice.oneIn(8)) {
            String operator =
                    dice.pick("UNION ALL", "UNION ALL", "UNION", "INTERSECT", "EXCEPT", "INTERSECT ALL", "EXCEPT ALL");
            return optional("(" + select(kinds, depth - 1, outer) + ") " + operator + " ") + "("
                    + select(kinds, depth - 1, outer) + ")";
        }
        List<Column> own = new ArrayList<>();
        String source = source(depth, outer, own);
        String query =
                dice.oneIn(4) ? grouped(kinds, source, own, outer.isEmpty()) : plain(kinds, depth, source, own, outer);
        if (outer.isEmpty() && dice.oneIn(8)) {
            query += optional(
                    " ORDER BY ALL" + expressions.direction() + " LIMIT " + dice.below(6) + dice.pick("", " OFFSET 1"));
        }
        return query;
    }

    private String plain(List<Kind> kinds, int depth, String source, List<Column> own, List<Column> outer) {
        List<String> items = new ArrayList<>();
        for (Kind kind : kinds) {
            int choice = dice.below(12);
            if (choice == 0 && depth > 0) {
                items.add(
                        kind == Kind.FLAG ? condition(depth, both(own, outer)) : scalar(kind, depth, both(own, outer)));
            } else if (choice == 1 && outer.isEmpty()) {
                items.add(expressions.window(kind, own));
            } else {
                items.add(expressions.value(kind, dice.below(3), choice == 2 ? both(own, outer) : own));
            }
        }
        return "SELECT " + (dice.oneIn(4) ? optional("DISTINCT ") : "") + named(items) + source;
    }

    private String grouped(List<Kind> kinds, String source, List<Column> own, boolean isUncorrelated) {
        List<String> items = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        List<Column> keyColumns = new ArrayList<>();
        for (Kind kind : kinds) {
            List<Column> fitting =
                    own.stream().filter(column -> column.kind() == kind).toList();
            if (!keyColumns.isEmpty() && dice.oneIn(5)) {
                items.add(expressions.value(kind, 1, keyColumns));
                keys.add(optional(", " + items.size()));
            } else if (!fitting.isEmpty() && (items.isEmpty() ? !dice.oneIn(6) : dice.oneIn(3))) {
                keyColumns.add(dice.pick(fitting));
                items.add(keyColumns.getLast().name());
            } else {
                items.add(expressions.aggregate(kind, own));
            }
        }
        String list = String.join(
                ", ", keyColumns.stream().map(Column::name).distinct().toList());
        String groups = isUncorrelated && dice.oneIn(4)
                ? dice.pick("ROLLUP(", "CUBE(") + list + ")"
                : list + String.join("", keys);
        String having = dice.oneIn(3) ? optional(" HAVING " + expressions.aggregate(Kind.COUNT, own) + " > 1") : "";
        return "SELECT " + named(items) + source + " GROUP BY " + (list.isEmpty() ? "()" : groups) + having;
    }

    /// The FROM and WHERE clauses. Adds the columns that they define to `own`.
    private String source(int depth, List<Column> outer, List<Column> own) {
        StringBuilder text = new StringBuilder(" FROM ").append(relation(depth, outer, own));
        for (int joins = dice.below(depth + 1); joins > 0; joins--) {
            String kind = dice.pick("", "", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ", "SEMI ", "ANTI ");
            List<Column> joined = new ArrayList<>();
            String join = " " + kind + "JOIN " + relation(depth, outer, joined) + " ON " + link(own, joined);
            if (dice.oneIn(3)) {
                join += optional(" AND " + (dice.oneIn(2) ? link(own, joined) : condition(0, both(own, joined))));
            }
            text.append(optional(join));
            if (!kind.equals("SEMI ") && !kind.equals("ANTI ")) {
                own.addAll(joined);
            }
        }
        StringBuilder conjuncts = new StringBuilder();
        if (!outer.isEmpty() && !dice.oneIn(4)) {
            conjuncts.append(optional(link(own, outer) + " AND "));
        }
        for (int count = dice.below(5) / 2; count > 0; count--) {
            conjuncts.append(optional(condition(depth, dice.oneIn(3) ? both(own, outer) : own) + " AND "));
        }
        return text + (conjuncts.isEmpty() ? "" : optional(" WHERE " + conjuncts + "true"));
    }

    /// Compares a column of one side with one of the other. Every relation has a small integer.
    private String link(List<Column> one, List<Column> other) {
        while (true) {
            Column left = dice.pick(one);
            Column right = dice.pick(other);
            if (left.kind() == right.kind()) {
                String step = left.kind() == Kind.SMALL && dice.oneIn(5) ? optional(" + 1") : "";
                String test = dice.pick(" = ", " = ", " = ", " = ", " < ", " >= ", " IS NOT DISTINCT FROM ");
                return "(" + left.name() + test + right.name() + step + ")";
            }
        }
    }

    private String relation(int depth, List<Column> outer, List<Column> own) {
        String alias = "r" + aliases++;
        List<Kind> kinds = RandomTables.KINDS;
        String text = "t" + (dice.oneIn(20) ? 0 : 1 + dice.below(RandomTables.COUNT - 1));
        if (depth > 0 && dice.oneIn(4)) {
            kinds = kinds();
            text = "(" + select(kinds, depth - 1, outer) + ")";
        } else if (!commonTable.isEmpty() && dice.oneIn(2)) {
            kinds = commonTable;
            text = "w";
        }
        for (int column = 0; column < kinds.size(); column++) {
            own.add(new Column(alias + ".c" + column, kinds.get(column)));
        }
        return text + " " + alias;
    }

    private String condition(int depth, List<Column> visible) {
        Kind kind = dice.kind();
        String tested = expressions.value(kind, 0, visible);
        String text = switch (depth == 0 ? -1 : dice.below(12)) {
            case 0 -> condition(depth, visible) + " OR " + condition(0, visible);
            case 1 -> "NOT " + condition(depth, visible);
            case 2, 3 -> dice.pick("", "NOT ") + "EXISTS (" + select(kinds(), depth - 1, visible) + ")";
            case 4 -> tested + dice.pick(" = ", " <> ", " < ", " >= ") + scalar(kind, depth, visible);
            case 5, 6 -> {
                List<Column> own = new ArrayList<>();
                String source = source(depth - 1, visible, own);
                String test = dice.pick(" IN ", " IN ", " NOT IN ", " > ANY ", " <= ALL ", " <> ANY ");
                yield tested + test + "(SELECT " + expressions.value(kind, 1, own) + source + ")";
            }
            default -> expressions.value(Kind.FLAG, 1 + dice.below(2), visible);
        };
        return typed(Kind.FLAG, "(" + text + ")");
    }

    private String scalar(Kind kind, int depth, List<Column> outer) {
        List<Column> own = new ArrayList<>();
        String source = source(depth - 1, outer, own);
        String having = dice.oneIn(3) ? optional(" HAVING count(*) < 3") : "";
        return typed(kind, "(SELECT " + expressions.aggregate(kind, own) + source + having + ")");
    }

    private static String named(List<String> items) {
        List<String> named = new ArrayList<>();
        items.forEach(item -> named.add(item + " AS c" + named.size()));
        return String.join(", ", named);
    }

    private static List<Column> both(List<Column> one, List<Column> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }
}
