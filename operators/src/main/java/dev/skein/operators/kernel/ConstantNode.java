package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.define.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A literal. Kernels take it as a parameter; it becomes a vector only if it is NULL or is itself a result.
final class ConstantNode extends Node {
    final Value constant;

    private final @Nullable Range bounds;
    private @Nullable Vector repeated;
    private int repeats;

    ConstantNode(Scope scope, Term term, Value constant) {
        super(scope, term);
        this.constant = constant;
        bounds = switch (constant) {
            case Value.Int(long number) -> new Range(number, number);
            case Value.Real _ -> Range.ALL;
            case Value.Null _ -> term.type.layout() == Layout.BYTES ? null : new Range(0, 0);
            default -> null;
        };
    }

    @Override
    Vector compute(int count) {
        if (repeated == null || count > repeats) {
            boolean narrow = term.type.layout() == Layout.WIDE && bounds != null;
            Vector single = new VectorBuffer().of(narrow ? Layout.LONG : term.type.layout(), List.of(constant));
            if (single instanceof LongVector longs && bounds != null) {
                Vectors.bound(longs, bounds);
            }
            repeats = count;
            repeated = single.gather(new int[count], count, buffer);
        }
        return repeated;
    }

    @Override
    @Nullable
    Range bounds() {
        return bounds;
    }

    @Override
    String describe() {
        return "literal " + ValueText.format(term.type, constant);
    }
}
