package dev.skein.functions.cast;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;

/// The text form of single values.
public final class ValueText {
    private ValueText() {}

    public static String format(Type type, Value value) {
        return value.toString();
    }
}
