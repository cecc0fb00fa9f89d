package dev.skein.core.type;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/// A SQL type. Precision and scale are 0 except for DECIMAL, and for an [ARRAY][#array]. Every type is nullable.
///
/// @param children a LIST's element, a STRUCT's fields, or a MAP's key and value
/// @param names those of a STRUCT's fields, unless it is a [tuple][#isTuple]
public record Type(Kind kind, int precision, int scale, List<Type> children, List<String> names) {
    public static final int MAX_DEPTH = 100;
    public static final int MAX_ARRAY_SIZE = 100_000;
    /// The most types inside one type, at any depth.
    public static final int MAX_PARTS = 10_000;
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
    public static final Type UUID = of(Kind.UUID);
    public static final Type JSON = of(Kind.JSON);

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
        INTERVAL,
        /// Its 128 bits with the first inverted, so that it orders as a signed integer.
        UUID,
        /// Text that is valid JSON.
        JSON,
        /// Like STRUCT and MAP, one byte string in the encoding of `functions.nested.Nested`.
        LIST,
        STRUCT,
        /// Held as a LIST of its entries. The keys are distinct and not NULL.
        MAP
    }

    public static Type of(Kind kind) {
        return new Type(kind, 0, 0, List.of(), List.of());
    }

    public static Type list(Type element) {
        return nested(Kind.LIST, List.of(element), List.of());
    }

    /// A LIST of exactly `size` elements, which is its precision. Functions take it as any other list.
    public static Type array(Type element, long size) {
        if (size < 1 || size > MAX_ARRAY_SIZE) {
            throw new SkeinException(ErrorCode.BINDER, "An ARRAY has from 1 to " + MAX_ARRAY_SIZE + " elements");
        }
        return new Type(Kind.LIST, (int) size, 0, list(element).children, List.of());
    }

    public static Type map(Type key, Type value) {
        return nested(Kind.MAP, List.of(key, value), List.of());
    }

    /// Fails with BINDER if two names differ only in case.
    public static Type struct(List<String> names, List<Type> fields) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name.toLowerCase(Locale.ROOT))) {
                throw new SkeinException(ErrorCode.BINDER, "A STRUCT has two fields named \"" + name + "\"");
            }
        }
        return nested(Kind.STRUCT, fields, names);
    }

    public static Type tuple(List<Type> fields) {
        return nested(Kind.STRUCT, fields, List.of());
    }

    /// The same nested type over other children.
    public Type withChildren(List<Type> others) {
        return isArray() ? array(others.getFirst(), precision) : nested(kind, others, names);
    }

    private static Type nested(Kind kind, List<Type> children, List<String> names) {
        var type = new Type(kind, 0, 0, List.copyOf(children), List.copyOf(names));
        type.countParts(0);
        return type;
    }

    private int countParts(int depth) {
        int parts = children.size();
        for (Type child : children) {
            parts += child.countParts(depth + 1);
            if (depth >= MAX_DEPTH || parts > MAX_PARTS) {
                throw new SkeinException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A type is nested over %d deep, or has over %d parts".formatted(MAX_DEPTH, MAX_PARTS));
            }
        }
        return parts;
    }

    public static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new SkeinException(
                    ErrorCode.BINDER,
                    "DECIMAL(%d,%d) is not a type: the precision is 1 to 38, and the scale 0 to the precision"
                            .formatted(precision, scale));
        }
        return new Type(Kind.DECIMAL, precision, scale, List.of(), List.of());
    }

    public Layout layout() {
        return switch (kind) {
            case FLOAT, DOUBLE -> Layout.DOUBLE;
            case VARCHAR, BLOB, JSON, LIST, STRUCT, MAP -> Layout.BYTES;
            case HUGEINT, UBIGINT, INTERVAL, UUID -> Layout.WIDE;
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

    public boolean isNested() {
        return kind == Kind.LIST || kind == Kind.STRUCT || kind == Kind.MAP;
    }

    public boolean isArray() {
        return kind == Kind.LIST && precision > 0;
    }

    /// The LIST for an ARRAY, and any other type itself.
    public Type unsized() {
        return isArray() ? list(element()) : this;
    }

    /// Whether it is a STRUCT whose fields have no names, as `row(1, 2)` makes.
    public boolean isTuple() {
        return kind == Kind.STRUCT && names.isEmpty();
    }

    /// A LIST's element, or a MAP's entry: a STRUCT of `key` and `value`.
    public Type element() {
        return kind == Kind.MAP ? new Type(Kind.STRUCT, 0, 0, children, List.of("key", "value")) : children.getFirst();
    }

    /// The type of a STRUCT's field, or of any element of a LIST or MAP.
    public Type member(int index) {
        return kind == Kind.STRUCT ? children.get(index) : element();
    }

    /// The number of the STRUCT's field of that name in any case, or -1.
    public int fieldIndex(String name) {
        int index = names.size() - 1;
        while (index >= 0 && !names.get(index).equalsIgnoreCase(name)) {
            index--;
        }
        return index;
    }

    /// The name as DuckDB spells it.
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case TIMESTAMPTZ -> "TIMESTAMP WITH TIME ZONE";
            case NULL -> "\"NULL\"";
            case LIST -> children.isEmpty() ? "LIST" : element() + (isArray() ? "[" + precision + "]" : "[]");
            case STRUCT, MAP -> (isTuple() ? "TUPLE" : kind.name()) + members();
            default -> kind.name();
        };
    }

    private String members() {
        StringJoiner text = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (int i = 0; i < children.size(); i++) {
            text.add((names.isEmpty() ? "" : Identifiers.quoteIfNeeded(names.get(i)) + " ") + children.get(i));
        }
        return text.toString();
    }
}
