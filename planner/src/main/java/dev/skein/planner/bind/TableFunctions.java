package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.RangeScan;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/// Binds the functions that stand in a FROM clause.
final class TableFunctions {
    private static final List<String> SERIES = List.of("range", "generate_series");
    private static final List<String> PARQUET = List.of("read_parquet", "parquet_scan");

    private TableFunctions() {}

    static boolean isSeries(Relation.TableFunction function) {
        return SERIES.contains(function.name());
    }

    static Scope bind(Relation.TableFunction function, Environment environment) {
        Position position = function.position();
        String name = function.name();
        environment.binding().budget().countRelation(position);
        if (isSeries(function)) {
            return Scope.of(new BoundQuery(series(function, environment), List.of(name)), name);
        }
        if (PARQUET.contains(name)) {
            return environment.binding().tables().files(paths(function, environment), name);
        }
        if (environment.binding().dialect().definesFunction(name)) {
            throw position.unsupported(
                    "The table function " + name, "Skein has range, generate_series and read_parquet");
        }
        List<String> known = new ArrayList<>(SERIES);
        known.addAll(PARQUET);
        throw position.error(
                ErrorCode.BINDER, "Unknown table function " + Names.quote(name), Names.suggest(name, known));
    }

    private static List<String> paths(Relation.TableFunction function, Environment environment) {
        if (function.arguments().size() != 1) {
            throw function.position().bindError(function.name() + " takes one path or one list of paths");
        }
        List<Expression> paths = function.arguments();
        if (paths.getFirst() instanceof Expression.Call list && list.name().equals("list_value")) {
            paths = list.arguments();
        }
        List<String> texts = new ArrayList<>();
        for (Expression path : paths) {
            if (!(Constants.require(path, Type.VARCHAR, function.name(), environment) instanceof Value.Bytes text)) {
                throw path.position().bindError("A path cannot be NULL");
            }
            texts.add(text.toString());
        }
        return List.copyOf(texts);
    }

    /// `generate_series` includes its end, and `range` does not. A NULL argument gives no rows.
    private static RangeScan series(Relation.TableFunction function, Environment environment) {
        Position position = function.position();
        int given = function.arguments().size();
        if (given < 1 || given > 3) {
            throw position.bindError(function.name() + " takes (stop), (start, stop) or (start, stop, step)");
        }
        long[] bounds = {0, 0, 1};
        int next = given == 1 ? 1 : 0;
        for (Expression argument : function.arguments()) {
            requireInteger(argument, function.name(), environment);
            if (!(Constants.require(argument, Type.BIGINT, function.name(), environment)
                    instanceof Value.Int(long value))) {
                return new RangeScan(environment.binding().cluster(), 0, 1, 0);
            }
            bounds[next++] = value;
        }
        if (bounds[2] == 0) {
            throw position.bindError("The step of " + function.name() + " cannot be 0");
        }
        BigInteger step = BigInteger.valueOf(bounds[2]);
        BigInteger span = BigInteger.valueOf(bounds[1]).subtract(BigInteger.valueOf(bounds[0]));
        BigInteger reach = (step.signum() > 0 ? span : span.negate())
                .subtract(function.name().equals("range") ? BigInteger.ONE : BigInteger.ZERO);
        BigInteger count =
                reach.signum() < 0 ? BigInteger.ZERO : reach.divide(step.abs()).add(BigInteger.ONE);
        if (count.bitLength() >= Long.SIZE) {
            throw position.error(ErrorCode.LIMIT_EXCEEDED, function.name() + " would give 2^63 rows or more", "");
        }
        return new RangeScan(environment.binding().cluster(), bounds[0], bounds[2], count.longValueExact());
    }

    private static void requireInteger(Expression argument, String function, Environment environment) {
        Operand operand = ExpressionBinder.withoutColumns(environment, function).operand(argument);
        Type type = operand.type();
        if (type.isInteger() || type.equals(Type.NULL) || (operand.bare() && type.equals(Type.VARCHAR))) {
            return;
        }
        throw type.isNumeric() || type.equals(Type.VARCHAR) || type.equals(Type.BOOLEAN)
                ? argument.position().bindError(function + " takes integers, not " + type)
                : argument.position().unsupported(function + " over " + type, "Add a range of integers to a date");
    }
}
