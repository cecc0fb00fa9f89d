package dev.skein.functions.cast;

import dev.skein.core.type.Type;

/// Which casts exist.
public final class Casts {
    private Casts() {}

    public static boolean exists(Type from, Type to) {
        return true;
    }

    public static boolean canFail(Type from, Type to) {
        return true;
    }
}
