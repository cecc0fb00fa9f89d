package dev.skein.storage.parquet.footer;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.storage.column.Wides;

/// How a flat column's values are stored, and what they mean. `width` is the bytes of a stored value (1 for a boolean),
/// or 0 if that varies.
public record StoredType(Type type, org.apache.parquet.format.Type physical, int width, Conversion conversion) {
    /// The bytes of a converted number.
    public int laneWidth() {
        return switch (conversion) {
            case NONE -> width;
            case HALF_FLOAT -> Float.BYTES;
            default -> type.layout() == Layout.WIDE ? Wides.WIDTH : Long.BYTES;
        };
    }
}
