package dev.skein.functions.nested;

import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.FLOAT;
import static dev.skein.functions.define.Overload.LIST;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import java.util.List;

/// The functions that only lists of a fixed size have.
public final class ArrayFunctions {
    private static final int AXES = 3;

    private ArrayFunctions() {}

    /// The cast of a LIST to an ARRAY of the same elements.
    public static Implementation sized(Expr list, Type array, boolean orNull) {
        return Row.of(List.of(list), array, 1, row -> {
                    if (row.count(0) == array.precision()) {
                        Lists.concat(row);
                    } else if (orNull) {
                        row.setNull();
                    } else {
                        throw new SkeinException(
                                ErrorCode.CONVERSION, "Cannot cast a list of length " + row.count(0) + " to " + array);
                    }
                })
                .failingIf(!orNull);
    }

    static void define(Family family) {
        family.define("array_value", "An ARRAY of the arguments")
                .variadic(
                        (proposed, arguments) -> {
                            Signature list = ListFunctions.listOf(proposed, arguments);
                            return Formulas.giving(
                                    list, Type.array(list.result().element(), arguments.size()));
                        },
                        Row.strictIn(0, Lists::pack),
                        LIST);
        Definition product = family.define("array_cross_product", "The cross product of two ARRAYs of three numbers");
        for (Type number : List.of(DOUBLE, FLOAT)) {
            Type vector = Type.array(number, AXES);
            product.custom(Row.failing(Row.strict(ArrayFunctions::crossProduct)), vector, vector, vector);
        }
    }

    /// Only an ARRAY of ARRAYs has a second dimension.
    static void length(Row row) {
        Type type = row.type(0);
        long dimension = row.number(1);
        for (long level = 1; level < dimension && type.isArray(); level++) {
            type = type.element();
        }
        if (dimension < 1 || (dimension > 1 && !type.isArray())) {
            throw Formulas.invalid("The type %s has no dimension %d of a fixed size".formatted(row.type(0), dimension));
        }
        row.set(dimension == 1 ? row.count(0) : type.precision());
    }

    private static void crossProduct(Row row) {
        boolean single = row.type().element().equals(FLOAT);
        for (int axis = 0; axis < AXES; axis++) {
            if (row.isNull(0, axis) || row.isNull(1, axis)) {
                throw Formulas.invalid("The arrays of a cross product cannot contain NULL values");
            }
            int next = (axis + 1) % AXES;
            int last = (axis + 2) % AXES;
            double difference = Distances.round(product(row, next, last), single)
                    - Distances.round(product(row, last, next), single);
            row.result.addDouble(Distances.round(difference, single));
        }
    }

    private static double product(Row row, int left, int right) {
        return Nested.getDouble(row.data(0), row.start(0), left) * Nested.getDouble(row.data(1), row.start(1), right);
    }
}
