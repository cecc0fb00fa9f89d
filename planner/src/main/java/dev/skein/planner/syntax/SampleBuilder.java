package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.ErrorCode;
import dev.skein.planner.syntax.grammar.SqlParser.SampleContext;
import java.util.List;

/// Builds USING SAMPLE and TABLESAMPLE.
final class SampleBuilder {
    private static final List<String> METHODS = List.of("bernoulli", "reservoir", "system");

    private SampleBuilder() {}

    static Relation sampled(Relation input, SampleContext sample) {
        Position position = at(sample);
        String method = sample.name() == null ? "system" : Names.key(Tokens.text(sample.name()));
        if (!METHODS.contains(method)) {
            throw position.error(
                    ErrorCode.BINDER, "Unknown sampling method " + Names.quote(method), Names.suggest(method, METHODS));
        }
        double size = number(sample.sampleSize().NUMBER().getText());
        Long seed = sample.seed == null ? null : Long.valueOf(Math.round(number(sample.seed.getText())));
        if (sample.sampleSize().percent == null) {
            if (method.equals("bernoulli")) {
                throw position.bindError("A bernoulli sample takes a percentage, not a number of rows");
            }
            return new Relation.Sampled(position, input, size, Relation.SampleUnit.ROWS, seed);
        }
        if (size > 100) {
            throw position.bindError("A sample cannot be more than 100 percent");
        }
        Relation.SampleUnit unit = method.equals("reservoir") ? Relation.SampleUnit.SHARE : Relation.SampleUnit.CHANCE;
        return new Relation.Sampled(position, input, size, unit, seed);
    }

    private static double number(String text) {
        return Double.parseDouble(text.replace("_", ""));
    }
}
