package dev.skein.operators.kernel;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/// Makes nested, well-typed expressions. They never fail, since DuckDB may test terms in another order; what might is
/// guarded, or goes through TRY_CAST.
final class RandomTrees {
    private static final List<Type> TYPES =
            List.of(Type.BOOLEAN, Type.BIGINT, Samples.MONEY, Samples.WIDE_MONEY, Type.DOUBLE, Type.VARCHAR, Type.DATE);

    private final Oracle oracle;
    private final Random random;

    RandomTrees(Oracle oracle, Random random) {
        this.oracle = oracle;
        this.random = random;
    }

    Sql next() {
        return of(random.nextBoolean() ? Type.BOOLEAN : pick(TYPES), 1 + random.nextInt(4));
    }

    private Sql of(Type type, int depth) {
        if (depth <= 0) {
            return random.nextInt(3) == 0 ? constant(type) : oracle.column(type, random.nextInt(2));
        }
        int branches = 1 + random.nextInt(2);
        return switch (random.nextInt(8)) {
            case 0 -> Sql.choice(several(Type.BOOLEAN, branches, depth), several(type, branches + 1, depth));
            case 1 -> Sql.coalesce(several(type, branches + 1, depth));
            default -> type.equals(Type.BOOLEAN) ? condition(depth) : value(type, depth);
        };
    }

    private Sql condition(int depth) {
        Type type = pick(TYPES);
        Sql value = of(type, random.nextInt(depth));
        return switch (random.nextInt(9)) {
            case 0, 1 -> Sql.and(several(Type.BOOLEAN, 2 + random.nextInt(3), depth));
            case 2, 3 -> Sql.or(several(Type.BOOLEAN, 2 + random.nextInt(3), depth));
            case 4 -> Sql.call("not", of(Type.BOOLEAN, depth - 1));
            case 5 -> random.nextBoolean() ? value.isNull() : value.in(List.of(constant(type), constant(type)));
            case 6 ->
                Sql.and(List.of(
                        value.compare(pick(List.of(Comparison.GREATER, Comparison.GREATER_OR_EQUAL)), constant(type)),
                        value.compare(pick(List.of(Comparison.LESS, Comparison.LESS_OR_EQUAL)), constant(type))));
            default -> value.compare(pick(List.of(Comparison.values())), of(type, depth - 1));
        };
    }

    private Sql value(Type type, int depth) {
        if (type.equals(Type.VARCHAR)) {
            Sql text = of(type, depth - 1);
            return switch (random.nextInt(4)) {
                case 0 -> Sql.call("substring", text, Sql.integer(random.nextInt(-3, 4)), Sql.integer(2));
                case 1 -> Sql.call(pick(List.of("upper", "trim")), text);
                default -> Sql.call(pick(List.of("||", "concat", "least")), text, of(type, 0));
            };
        }
        if (type.equals(Type.DOUBLE)) {
            return Sql.call(pick(List.of("+", "-", "*", "/")), of(type, depth - 1), of(type, depth - 1));
        }
        if (type.equals(Type.DATE)) {
            return Sql.call("greatest", several(type, 3, depth));
        }
        return switch (random.nextInt(6)) {
            case 0 -> Sql.call("length", of(Type.VARCHAR, depth - 1)).cast(type, true);
            case 1 -> Sql.call("year", of(Type.DATE, depth - 1)).cast(type, true);
            case 2 -> guardedRemainder(type, depth);
            default ->
                Sql.call(pick(List.of("+", "-", "*")), small(type, depth), small(type, depth))
                        .cast(type, true);
        };
    }

    private Sql guardedRemainder(Type type, int depth) {
        Sql divisor = small(type, depth);
        Sql remainder = Sql.call("%", small(type, depth), divisor).cast(type, true);
        return Sql.choice(
                List.of(divisor.compare(Comparison.NOT_EQUAL, Sql.integer(0))), List.of(remainder, constant(type)));
    }

    private Sql small(Type type, int depth) {
        return of(type, depth - 1).cast(Type.decimal(8, 2), true);
    }

    private Sql constant(Type type) {
        return Sql.constant(pick(Samples.BY_TYPE.get(type)), type);
    }

    private List<Sql> several(Type type, int count, int depth) {
        return Stream.generate(() -> of(type, random.nextInt(depth)))
                .limit(count)
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
