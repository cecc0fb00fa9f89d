package dev.skein.functions.nested;

import dev.skein.core.type.Type;

/// Measures between two lists of numbers. Lists of FLOATs are rounded to FLOAT at each step, as DuckDB does.
final class Distances {
    enum Measure {
        DISTANCE(" <->", "The Euclidean distance"),
        INNER_PRODUCT(" list_dot_product array_dot_product", "The inner product"),
        NEGATIVE_INNER_PRODUCT(" list_negative_dot_product array_negative_dot_product", "Minus the inner product"),
        COSINE_SIMILARITY("", "The cosine of the angle between two vectors"),
        COSINE_DISTANCE(" <=>", "One minus the cosine similarity");

        final String aliases;
        final String description;

        Measure(String aliases, String description) {
            this.aliases = aliases;
            this.description = description;
        }
    }

    private Distances() {}

    static void measure(Measure measure, Row row) {
        int count = row.count(0);
        if (count != row.count(1)) {
            throw Formulas.invalid("The list dimensions must be equal, not %d and %d".formatted(count, row.count(1)));
        }
        boolean single = row.type().kind() == Type.Kind.FLOAT;
        double sum = 0;
        double leftSquares = 0;
        double rightSquares = 0;
        for (int index = 0; index < count; index++) {
            if (row.isNull(0, index) || row.isNull(1, index)) {
                throw Formulas.invalid("The lists of a distance or product cannot contain NULL values");
            }
            double left = Nested.getDouble(row.data(0), row.start(0), index);
            double right = Nested.getDouble(row.data(1), row.start(1), index);
            double gap = round(left - right, single);
            sum = measure == Measure.DISTANCE
                    ? addProduct(sum, gap, gap, single)
                    : addProduct(sum, left, right, single);
            leftSquares = addProduct(leftSquares, left, left, single);
            rightSquares = addProduct(rightSquares, right, right, single);
        }
        double norms = round(Math.sqrt(round(leftSquares * rightSquares, single)), single);
        double cosine = Math.clamp(round(sum / norms, single), -1.0, 1.0);
        double value = switch (measure) {
            case DISTANCE -> Math.sqrt(sum);
            case INNER_PRODUCT -> sum;
            case NEGATIVE_INNER_PRODUCT -> -sum;
            case COSINE_SIMILARITY -> cosine;
            case COSINE_DISTANCE -> 1 - cosine;
        };
        row.setReal(Double.isNaN(value) ? Double.NaN : round(value, single));
        if (count == 0 && (measure == Measure.COSINE_SIMILARITY || measure == Measure.COSINE_DISTANCE)) {
            row.setNull();
        }
    }

    private static double addProduct(double sum, double left, double right, boolean single) {
        return round(sum + round(left * right, single), single);
    }

    static double round(double value, boolean single) {
        return single ? (float) value : value;
    }
}
