package dev.skein.core.type;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import org.jspecify.annotations.Nullable;

/// A named column. If a file stores it in a type that Skein cannot read, `unsupportedType` names that type, and the
/// column keeps its place in the table with the type NULL, so that `SELECT *` is refused and does not lose it.
public record Field(String name, Type type, @Nullable String unsupportedType) {
    public Field(String name, Type type) {
        this(name, type, null);
    }

    public static Field unsupported(String name, String typeName) {
        return new Field(name, Type.NULL, typeName);
    }

    /// Fails with UNSUPPORTED if the column cannot be read. The binder calls it for every column that a query uses.
    public void requireSupported() {
        if (unsupportedType != null) {
            throw new SkeinException(
                    ErrorCode.UNSUPPORTED,
                    "Column \"%s\" has the type %s, which Skein cannot read. Select the other columns by name"
                            .formatted(name, unsupportedType));
        }
    }
}
