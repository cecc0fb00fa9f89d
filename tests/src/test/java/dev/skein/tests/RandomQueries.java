package dev.skein.tests;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/// Makes queries that nest joins, subqueries, aggregates and set operations, to catch the optimizer moving something
/// that it must not. Every relation has the columns `a`, `b` and `c`, and no query can fail.
final class RandomQueries {
    static final int TABLES = 4;

    private final Random random;
    private int aliases;
    private int commonTables;

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    String query() {
        String with = "";
        if (random.nextInt(4) == 0) {
            with = "WITH w AS (" + select(1, List.of()) + ") ";
            commonTables = 1;
        }
        return with + select(3, List.of());
    }

    private String select(int depth, List<String> outer) {
        if (depth > 0 && random.nextInt(8) == 0) {
            String operator = pick(" UNION ALL ", " UNION ", " INTERSECT ", " EXCEPT ");
            return "(" + select(depth - 1, outer) + ")" + operator + "(" + select(depth - 1, outer) + ")";
        }
        List<String> own = new ArrayList<>();
        String source = source(depth, outer, own);
        if (random.nextInt(5) == 0) {
            String key = column(own);
            return "SELECT %s AS a, %s AS b, %s AS c%s GROUP BY %s%s"
                    .formatted(key, aggregate(own), aggregate(own), source, key, pick("", " HAVING count(*) > 1"));
        }
        List<String> visible = both(own, outer);
        return "SELECT %s%s AS a, %s AS b, %s AS c%s"
                .formatted(pick("", "", "DISTINCT "), column(own), value(depth, visible), value(0, own), source);
    }

    /// The FROM and WHERE clauses. Adds the aliases that they define to `own`.
    private String source(int depth, List<String> outer, List<String> own) {
        StringBuilder text = new StringBuilder(" FROM ").append(relation(depth, outer, own));
        for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
            String kind = pick("", "", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ", "SEMI ", "ANTI ");
            List<String> joined = new ArrayList<>();
            text.append(' ').append(kind).append("JOIN ").append(relation(depth, outer, joined));
            text.append(" ON ").append(column(own)).append(pick(" = ", " = ", " = ", " < ")).append(column(joined));
            if (random.nextInt(3) == 0) {
                text.append(" AND ").append(condition(0, both(own, joined)));
            }
            if (!kind.equals("SEMI ") && !kind.equals("ANTI ")) {
                own.addAll(joined);
            }
        }
        List<String> conjuncts = new ArrayList<>();
        if (!outer.isEmpty() && random.nextInt(4) > 0) {
            conjuncts.add(column(own) + pick(" = ", " = ", " = ", " > ") + column(outer));
        }
        for (int count = random.nextInt(3); count > 0; count--) {
            conjuncts.add(condition(depth, random.nextInt(3) == 0 ? both(own, outer) : own));
        }
        return text + (conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts));
    }

    private String relation(int depth, List<String> outer, List<String> own) {
        String alias = "r" + aliases++;
        own.add(alias);
        if (depth > 0 && random.nextInt(4) == 0) {
            return "(" + select(depth - 1, outer) + ") " + alias;
        }
        int table = random.nextInt(20) == 0 ? 0 : random.nextInt(1, TABLES + commonTables);
        return (table == TABLES ? "w" : "t" + table) + " " + alias;
    }

    private String condition(int depth, List<String> visible) {
        return switch (random.nextInt(depth > 0 ? 12 : 7)) {
            case 0, 1 -> column(visible) + comparison() + random.nextInt(5);
            case 2 -> column(visible) + comparison() + value(0, visible);
            case 3 -> column(visible) + pick(" IS NULL", " IS NOT NULL", " IN (1, 2, 3)", " NOT IN (1, 4)", " > 1.5");
            case 4 -> "(" + condition(depth, visible) + " OR " + condition(0, visible) + ")";
            case 5 -> "NOT (" + condition(depth, visible) + pick(" AND ", " OR ") + condition(0, visible) + ")";
            case 6 -> "(" + column(visible) + " IS DISTINCT FROM " + column(visible) + ")";
            case 7, 8 -> pick("", "NOT ") + "EXISTS (" + select(depth - 1, visible) + ")";
            case 9 -> column(visible) + comparison() + scalar(depth, visible);
            default -> {
                List<String> own = new ArrayList<>();
                String source = source(depth - 1, visible, own);
                String test = pick(" IN ", " IN ", " NOT IN ", " > ANY ", " <= ALL ", " <> ANY ");
                yield column(visible) + test + "(SELECT " + value(0, own) + source + ")";
            }
        };
    }

    private String value(int depth, List<String> visible) {
        return switch (random.nextInt(depth > 0 ? 8 : 6)) {
            case 0 -> "coalesce(" + column(visible) + ", 2)";
            case 1 -> "(" + column(visible) + " + 1)";
            case 6 -> scalar(depth, visible);
            case 7 -> "(" + condition(depth, visible) + ")::INTEGER";
            default -> column(visible);
        };
    }

    private String scalar(int depth, List<String> outer) {
        List<String> own = new ArrayList<>();
        String source = source(depth - 1, outer, own);
        return "(SELECT " + aggregate(own) + pick("", "", " + 1") + source + pick("", "", " HAVING count(*) < 3") + ")";
    }

    private String aggregate(List<String> own) {
        return pick("count(*)", "count(?)", "count(DISTINCT ?)", "min(?)", "max(?)", "sum(?)::BIGINT")
                .replace("?", column(own));
    }

    private String comparison() {
        return pick(" = ", " = ", " <> ", " < ", " >= ");
    }

    private String column(List<String> visible) {
        return visible.get(random.nextInt(visible.size())) + pick(".a", ".a", ".b", ".c");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<String> both(List<String> one, List<String> other) {
        List<String> all = new ArrayList<>(one);
        all.addAll(other);
        return all;
    }
}
