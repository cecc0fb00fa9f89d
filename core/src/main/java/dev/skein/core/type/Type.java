package dev.skein.core.type;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;

/// A SQL type. Precision and scale are 0 except for DECIMAL. Every type is nullable.
public record Type(Kind kind, int precision, int scale) {
    public static final int MAX_LONG_PRECISION = 18;
    public static final int MAX_PRECISION = 38;

    public static final Type NULL = of(Kind.NULL);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type TINYINT = of(Kind.TINYINT);
    public static final Type SMALLINT = of(Kind.SMALLINT);
    public static final Type INTEGER = of(Kind.INTEGER);
    public static final Type BIGINT = of(Kind.BIGINT);
    public static final Type HUGEINT = of(Kind.HUGEINT);
    public static final Type UTINYINT = of(Kind.UTINYINT);
    public static final Type USMALLINT = of(Kind.USMALLINT);
    public static final Type UINTEGER = of(Kind.UINTEGER);
    public static final Type UBIGINT = of(Kind.UBIGINT);
    public static final Type FLOAT = of(Kind.FLOAT);
    public static final Type DOUBLE = of(Kind.DOUBLE);
    public static final Type VARCHAR = of(Kind.VARCHAR);
    public static final Type BLOB = of(Kind.BLOB);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIME = of(Kind.TIME);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final Type INTERVAL = of(Kind.INTERVAL);

    public enum Kind {
        /// The type of a bare NULL literal.
        NULL,
        /// 0 or 1.
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INTEGER,
        BIGINT,
        HUGEINT,
        UTINYINT,
        USMALLINT,
        UINTEGER,
        UBIGINT,
        /// Held as the double of the same value.
        FLOAT,
        DOUBLE,
        /// The unscaled integer.
        DECIMAL,
        /// Valid UTF-8.
        VARCHAR,
        BLOB,
        /// Days since 1970-01-01.
        DATE,
        /// Microseconds since midnight.
        TIME,
        /// Microseconds since 1970-01-01 00:00.
        TIMESTAMP,
        /// Microseconds since 1970-01-01 00:00 UTC.
        TIMESTAMPTZ,
        /// Microseconds in the low word; months (upper half) and days (lower half) in the high word. Equal intervals
        /// can differ in their bits, so they cannot be compared, hashed or sorted as 128-bit integers.
        INTERVAL
    }

    public static Type of(Kind kind) {
        return new Type(kind, 0, 0);
    }

    public static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new SkeinException(
                    ErrorCode.BINDER,
                    "DECIMAL(%d,%d) is not a type: the precision is 1 to 38, and the scale 0 to the precision"
                            .formatted(precision, scale));
        }
        return new Type(Kind.DECIMAL, precision, scale);
    }

    public Layout layout() {
        return switch (kind) {
            case FLOAT, DOUBLE -> Layout.DOUBLE;
            case VARCHAR, BLOB -> Layout.BYTES;
            case HUGEINT, UBIGINT, INTERVAL -> Layout.WIDE;
            case DECIMAL -> precision > MAX_LONG_PRECISION ? Layout.WIDE : Layout.LONG;
            default -> Layout.LONG;
        };
    }

    public boolean isInteger() {
        return switch (kind) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UTINYINT, USMALLINT, UINTEGER, UBIGINT -> true;
            default -> false;
        };
    }

    public boolean isDecimal() {
        return kind == Kind.DECIMAL;
    }

    public boolean isFloating() {
        return layout() == Layout.DOUBLE;
    }

    public boolean isNumeric() {
        return isInteger() || isDecimal() || isFloating();
    }

    /// The name as DuckDB spells it.
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case TIMESTAMPTZ -> "TIMESTAMP WITH TIME ZONE";
            case NULL -> "\"NULL\"";
            default -> kind.name();
        };
    }
}
