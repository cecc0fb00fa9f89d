package dev.skein.operators.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.SkeinException;
import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.cast.Casts;
import dev.skein.functions.format.FormatFunctions;
import dev.skein.functions.json.JsonFunctions;
import dev.skein.functions.logic.GenericFunctions;
import dev.skein.functions.nested.ListFunctions;
import dev.skein.functions.nested.MapFunctions;
import dev.skein.functions.nested.NestedFunctions;
import dev.skein.functions.nested.StructFunctions;
import dev.skein.functions.regex.RegexFunctions;
import dev.skein.functions.text.Encodings;
import dev.skein.functions.text.Reshaping;
import dev.skein.functions.time.Epochs;
import dev.skein.functions.time.Spans;
import dev.skein.functions.time.TimeTexts;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/// Compares types, values and failures with DuckDB's. `-Dskein.seed` and `-Dskein.effort` make other and longer runs.
final class DifferentialTest {
    private static final long SEED = Long.getLong("skein.seed", 1);
    private static final int EFFORT = Integer.getInteger("skein.effort", 1);
    private static final List<Type> TYPES = List.copyOf(Samples.BY_TYPE.keySet());

    /// Java's and C's libraries may differ in the last bits of these.
    private static final Set<String> INEXACT = Set.of(
            "pow", "cbrt", "exp", "ln", "log", "log10", "log2", "sin", "cos", "tan", "asin", "acos", "atan", "atan2",
            "degrees", "radians", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "cot", "gamma", "lgamma");

    /// Hugeints convert to the nearest double here, and through two roundings in DuckDB.
    private static final double LAST_BIT = 3e-16;

    private static Oracle oracle;

    private final Random random = new Random(SEED);

    @BeforeAll
    static void open() throws SQLException {
        oracle = new Oracle(new Random(SEED));
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    @AfterEach
    void findsNoDifference() {
        List<String> differences = List.copyOf(oracle.differences());
        oracle.differences().clear();
        assertThat(String.join("\n", differences)).as("seed %d", SEED).isEmpty();
    }

    @Test
    void functions() {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        Set<String> names = new TreeSet<>(registry.names());
        // The SQL files test these, since the samples hold no nested values.
        Stream.of(
                        ListFunctions.functions(),
                        StructFunctions.functions(),
                        MapFunctions.functions(),
                        NestedFunctions.functions())
                .flatMap(family -> family.definitions().stream())
                .forEach(definition -> definition.names().forEach(names::remove));
        // They also test these, which need arguments of some form, such as a pattern, a format or a modest count.
        Stream.of(
                        Reshaping.functions(),
                        RegexFunctions.functions(),
                        FormatFunctions.functions(),
                        Encodings.functions(),
                        GenericFunctions.functions(),
                        JsonFunctions.functions(),
                        Epochs.functions(),
                        Spans.functions(),
                        TimeTexts.functions())
                .flatMap(family -> family.definitions().stream())
                .forEach(definition -> definition.names().forEach(names::remove));
        names.removeAll(Set.of("~", "@", "date_part", "datepart", "date_trunc", "datetrunc", "make_date", "bit_count"));
        names.removeIf(name -> name.startsWith("timezone"));
        for (String name : names) {
            List<Sql> calls = registry.isDeterministic(name) && !name.endsWith("_escape") ? callsOf(name) : List.of();
            for (Sql call : sample(calls, Character.isLetter(name.charAt(0)) ? 3 : 25)) {
                boolean inexact = INEXACT.contains(((Expr.Call) call.expr()).function());
                oracle.check(call, inexact ? 1e-14 : LAST_BIT);
            }
        }
    }

    @Test
    void datePartsByName() {
        List<Sql> calls = new ArrayList<>();
        String parts = "millennium century decade year quarter month week day hour minute second ms us dow isodow doy"
                + " isoyear yearweek era epoch";
        for (String part : parts.split(" ", -1)) {
            for (Type type : TYPES) {
                offer(calls, () -> Sql.call("date_part", Sql.text(part), oracle.column(type, 0)));
                offer(calls, () -> Sql.call("date_trunc", Sql.text(part), oracle.column(type, 0)));
            }
        }
        sample(calls, 60).forEach(call -> oracle.check(call, LAST_BIT));
    }

    @Test
    void casts() {
        List<Sql> casts = new ArrayList<>();
        for (Type from : TYPES) {
            Sql text = oracle.column(from, 0).cast(Type.VARCHAR, false);
            oracle.check(text, 0);
            oracle.check(text.cast(from, false), 0);
            for (Type to : TYPES) {
                if (Casts.exists(from, to)) {
                    casts.add(oracle.column(from, 1).cast(to, random.nextBoolean()));
                }
            }
        }
        sample(casts, 100).forEach(cast -> oracle.check(cast, LAST_BIT));
    }

    @Test
    void spellings() {
        String numbers = "1|-1| 12 |+7|1.5|-2.5|.5|1.|.|-|1e2|1E-2|1e|1e400|1_000|1__0|0x1F|0b11|-0x1|abc||1 2|-0|inf"
                + "|-Infinity|NaN|00012|0.123456789012345678901|99999999999999999999|1d|1e-99|0e99|T|no";
        for (Type type : List.of(Type.INTEGER, Type.UBIGINT, Samples.MONEY, Type.DOUBLE, Type.BOOLEAN)) {
            checkSpellings(type, numbers);
        }
        String moments = "2000-1-2|2000/01/02| 2000-01-02|2000-02-30|2000-01/02|2000-01-02x|2000-01-02T03:04|epoch"
                + "|2000-01-02 03:04:05.1234567|2000-01-02 03:04:05Z|2000-01-02 23:04:05-0230|2000-01-02 24:00:00"
                + "|2000-01-02 03:04:05 UTC|2000-01-02 03|-0001-01-01|0000-01-01|1-1-1|-inf|20000102|3:04|03:60:00"
                + "|03:04:05+02|24:00:01|2000-01-02 03:04:05+01:00";
        for (Type type : List.of(Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ)) {
            checkSpellings(type, moments);
        }
        checkSpellings(Type.TIMESTAMPTZ, "2021-07-01 12:00:00 Europe/Paris|2021-07-01 12:00:00 Nowhere/Land");
        checkSpellings(
                Type.INTERVAL,
                "5|1.5|1 y|1.5 years|1.55 months|1.5 weeks|-1.25 days|1.5 hours|2 mons ago|@ 1 day|1day2h|100:00:00"
                        + "|-1:30|1 day 1|1 fortnight||1.5 quarters|1.1 quarters|3000000000 days|1.5 us|1.0005 ms|1 DAY");
    }

    @Test
    void comparisonsAndCommonTypes() {
        List<Sql> checks = new ArrayList<>();
        for (Type type : TYPES) {
            for (Sql other : operands(1)) {
                Sql column = oracle.column(type, 0);
                Comparison comparison = List.of(Comparison.values()).get(random.nextInt(Comparison.values().length));
                if (type.equals(other.type()) || !(isLax(type) || isLax(other.type()))) {
                    offer(checks, () -> column.compare(comparison, other));
                    offer(checks, () -> Sql.coalesce(List.of(column, other)));
                }
            }
        }
        sample(checks, 120).forEach(check -> oracle.check(check, LAST_BIT));
    }

    @Test
    void listsAndPatterns() {
        Samples.BY_TYPE.forEach((type, samples) -> {
            List<Sql> items = new ArrayList<>(
                    samples.stream().map(text -> Sql.constant(text, type)).toList());
            oracle.check(oracle.column(type, 0).in(items.subList(1, 4)), 0);
            items.add(Sql.NULL);
            Collections.shuffle(items, random);
            oracle.check(oracle.column(type, 0).in(items.subList(0, items.size() / 2)), 0);
        });
        Sql text = oracle.column(Type.VARCHAR, 0);
        String[] pieces = {"%", "%", "%", "_", "a", "b", "A", "ñ", "special", "requests", " ", "$%", "$_", "😀"};
        for (int i = 0; i < 60 * EFFORT; i++) {
            var pattern = new StringBuilder();
            random.ints(random.nextInt(6), 0, pieces.length).forEach(piece -> pattern.append(pieces[piece]));
            String name = random.nextInt(4) == 0 ? "ilike_escape" : "like_escape";
            oracle.check(Sql.call(name, text, Sql.text(pattern.toString()), Sql.text(i % 2 == 0 ? "$" : "")), 0);
        }
    }

    @Test
    void trees() {
        var trees = new RandomTrees(oracle, random);
        for (int i = 0; i < 150 * EFFORT; i++) {
            oracle.check(trees.next(), LAST_BIT);
        }
    }

    /// DuckDB compares these with other types for equality only.
    private static boolean isLax(Type type) {
        return type.equals(Type.VARCHAR) || type.equals(Type.BOOLEAN);
    }

    private void checkSpellings(Type type, String spellings) {
        for (String spelling : spellings.split("\\|", -1)) {
            oracle.check(Sql.text(spelling).cast(type, true), 0);
        }
    }

    /// Every call of up to three arguments that resolves.
    private List<Sql> callsOf(String name) {
        List<Sql> calls = new ArrayList<>();
        boolean infix = !Character.isLetter(name.charAt(0)) || name.endsWith("like");
        offer(calls, () -> Sql.call(name));
        for (Type type : TYPES) {
            Sql first = oracle.column(type, 0);
            offer(calls, () -> Sql.call(name, first));
            for (Sql second : operands(1)) {
                offer(calls, () -> Sql.call(name, first, second));
            }
            for (Type rest : infix ? List.<Type>of() : List.of(Type.VARCHAR, Type.BIGINT, Type.TINYINT)) {
                offer(calls, () -> Sql.call(name, first, oracle.column(rest, 1), oracle.column(rest, 2)));
            }
        }
        return calls;
    }

    private static List<Sql> operands(int copy) {
        List<Sql> operands = new ArrayList<>(List.of(Sql.integer(1), Sql.integer(-2), Sql.integer(1000)));
        TYPES.forEach(type -> operands.add(oracle.column(type, copy)));
        return operands;
    }

    private static void offer(List<Sql> candidates, Supplier<Sql> candidate) {
        try {
            candidates.add(candidate.get());
        } catch (SkeinException refused) {
            assertThat(refused.getMessage()).isNotEmpty();
        }
    }

    private List<Sql> sample(List<Sql> candidates, int count) {
        List<Sql> shuffled = new ArrayList<>(candidates);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(shuffled.size(), count * EFFORT));
    }
}
