package dev.skein.tests.fuzz;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Makes typed expressions. None can fail, since which rows a failing one meets is up to the engine, and none can tell
/// -0.0 from 0.0, since which of them stands for a group is too. In a form, `{KIND}` is a value of that kind, and `{}`
/// one of a kind that is chosen once for the form.
final class RandomExpressions {
    record Column(String name, Kind kind) {}

    private static final Pattern HOLE = Pattern.compile("\\{(\\w*)}");

    private static final List<String> ANY_KIND = forms("""
            coalesce({}, {}); nullif({}, {}); CASE WHEN {FLAG} THEN {} ELSE {} END; CASE WHEN {FLAG} THEN {} END
            greatest({}, {}); least({}, {}); CASE {SMALL} WHEN 1 THEN {} WHEN {SMALL} THEN {} END""");

    private static final Map<Kind, List<String>> SCALARS = Map.ofEntries(
            entry(Kind.SMALL, forms("""
                    {SMALL} + 1; {SMALL} + {SMALL}; {SMALL} - {SMALL}; {SMALL} * 2; -{SMALL}; abs({SMALL}); {SMALL} % 3
                    {SMALL} // 2; {FLAG}::INTEGER; TRY_CAST({REAL} AS TINYINT)::INTEGER; TRY_CAST({MONEY} AS TINYINT)::INTEGER
                    TRY_CAST({TEXT} AS TINYINT)::INTEGER; TRY_CAST({EXTREME} AS TINYINT)::INTEGER""")),
            entry(Kind.COUNT, forms("""
                    {COUNT} + {SMALL}; {COUNT} - 1; {SMALL}::BIGINT; length({TEXT}); strlen({TEXT}); month({DAY})
                    year({DAY}); {DAY} - {DAY}; {EXTREME} % 7; instr({TEXT}, {TEXT}); dayofweek({DAY})""")),
            entry(Kind.EXTREME, forms("""
                    {EXTREME} // 2; TRY_CAST({EXTREME}::HUGEINT + {EXTREME} AS BIGINT); {COUNT}; {MONEY}::BIGINT""")),
            entry(Kind.REAL, forms("""
                    {REAL} + {REAL}; {REAL} - {SMALL}; {REAL} * {SMALL}; -{REAL}; abs({REAL}); {SMALL} / 2; floor({REAL})
                    round({REAL}); {COUNT}::DOUBLE""")),
            entry(Kind.MONEY, forms("""
                    -{MONEY}; abs({MONEY}); {SMALL}::DECIMAL(18,2); TRY_CAST({REAL} AS DECIMAL(18,2))
                    TRY_CAST({MONEY}::DECIMAL(30,2) + {MONEY} AS DECIMAL(18,2)); TRY_CAST(round({MONEY}) AS DECIMAL(18,2))
                    TRY_CAST({MONEY}::DECIMAL(30,2) * 0.5 AS DECIMAL(18,2))""")),
            entry(Kind.TEXT, forms("""
                    {TEXT} || {TEXT}; concat({TEXT}, {SMALL}); upper({TEXT}); lower({TEXT}); trim({TEXT})
                    substring({TEXT}, {SMALL}, 2); left({TEXT}, {SMALL}); replace({TEXT}, 'a', {TEXT}); {MONEY}::VARCHAR
                    {DAY}::VARCHAR; {EXTREME}::VARCHAR; {FLAG}::VARCHAR""")),
            entry(Kind.DAY, forms("""
                    {DAY} + {SMALL}; {DAY} - 1; ({DAY} + INTERVAL 1 MONTH)::DATE; date_trunc('month', {DAY})::DATE""")),
            entry(Kind.FLAG, forms("""
                    {} = {}; {} = {}; {} <> {}; {} < {}; {} >= {}; {} IS NULL; {} IS NOT NULL; {} IS DISTINCT FROM {}
                    {} BETWEEN {} AND {}; {} IN ({}, {}); {} NOT IN ({}, {}); {SMALL} IN (1, 2, 3); {SMALL} > 1.5
                    {FLAG} OR {FLAG}; {FLAG} OR {FLAG}; {FLAG} AND {FLAG}; NOT {FLAG}; {FLAG} IS NOT TRUE
                    {SMALL} = {COUNT}; {SMALL} < {REAL}; {MONEY} >= {SMALL}; {EXTREME} > {MONEY}; {SMALL} + 1 = {SMALL}
                    {TEXT} LIKE 'a%'; {TEXT} LIKE '%_a%'; {TEXT} NOT ILIKE '%A'; {TEXT} LIKE {TEXT}
                    contains({TEXT}, {TEXT}); {DAY} < TIMESTAMP '2024-02-29 12:00:00'""")));

    private static final Map<Kind, List<String>> AGGREGATES = Map.ofEntries(
            entry(Kind.COUNT, forms("count(*)#; count({})#; count(DISTINCT {})#; sum({SMALL})#::BIGINT")),
            entry(Kind.SMALL, forms("count(*)#::INTEGER; sum({SMALL})#::INTEGER; sum(DISTINCT {SMALL})#::INTEGER")),
            entry(Kind.EXTREME, forms("TRY_CAST(sum({EXTREME})# AS BIGINT)")),
            entry(Kind.REAL, forms("sum({REAL})#; floor(avg({SMALL})# * 4)")),
            entry(Kind.MONEY, forms("TRY_CAST(sum({MONEY})# AS DECIMAL(18,2))")),
            entry(Kind.FLAG, forms("bool_and({FLAG})#; bool_or({FLAG})#")));

    private final Dice dice;

    RandomExpressions(Dice dice) {
        this.dice = dice;
    }

    String value(Kind kind, int depth, List<Column> visible) {
        if (depth == 0 || (kind != Kind.FLAG && dice.oneIn(2))) {
            List<Column> fitting =
                    visible.stream().filter(column -> column.kind == kind).toList();
            return Shrinker.typed(
                    kind,
                    fitting.isEmpty() || dice.oneIn(5) ? "(" + kind.literal(dice) + ")" : dice.pick(fitting).name);
        }
        return dice.oneIn(5)
                ? fill(kind, dice.pick(ANY_KIND), kind, depth - 1, visible)
                : fill(kind, dice.pick(SCALARS.get(kind)), dice.kind(), depth - 1, visible);
    }

    String aggregate(Kind kind, List<Column> own) {
        return aggregate(kind, dice.oneIn(6) ? Shrinker.optional(" FILTER (WHERE {FLAG})") : "", own);
    }

    /// Only frames that hold all or none of a row's peers, so that the order of ties does not matter.
    String window(Kind kind, List<Column> own) {
        String partition = dice.oneIn(3) ? "" : Shrinker.optional("PARTITION BY {" + dice.kind() + "}");
        String order = " ORDER BY {" + dice.kind() + "}" + direction();
        if (kind == Kind.COUNT && dice.oneIn(2)) {
            return fill(kind, dice.pick("rank()", "dense_rank()") + " OVER (" + partition + order + ")", kind, 0, own);
        }
        String frame = dice.pick(
                "",
                order,
                order + " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
                order + " GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING"
                        + dice.pick("", " EXCLUDE GROUP", " EXCLUDE TIES"),
                " ORDER BY {SMALL}" + direction() + " RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING");
        return aggregate(kind, " OVER (" + partition + frame + ")", own);
    }

    String direction() {
        return dice.pick("", " DESC") + dice.pick("", "", " NULLS FIRST");
    }

    /// In an aggregate's form, `#` is where its `clauses` go.
    private String aggregate(Kind kind, String clauses, List<Column> own) {
        boolean isGeneral = !AGGREGATES.containsKey(kind) || dice.oneIn(3);
        String form = isGeneral ? dice.pick("min({})#", "max({})#") : dice.pick(AGGREGATES.get(kind));
        return fill(kind, form.replace("#", clauses), isGeneral ? kind : dice.kind(), dice.below(2), own);
    }

    private String fill(Kind result, String form, Kind shared, int depth, List<Column> visible) {
        String text = HOLE.matcher(form)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        value(hole.group(1).isEmpty() ? shared : Kind.valueOf(hole.group(1)), depth, visible)));
        return Shrinker.typed(result, "(" + text + ")");
    }

    private static List<String> forms(String text) {
        return List.of(text.split("; |\n", -1));
    }
}
