package dev.skein.planner.dialect;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Identifiers;
import dev.skein.core.type.Type;
import dev.skein.planner.syntax.Expression.TypeName;
import dev.skein.planner.syntax.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// DuckDB's names for types.
final class DuckDbTypes {
    private static final int FLOAT_MANTISSA_BITS = 24;
    private static final int DOUBLE_MANTISSA_BITS = 53;
    private static final int MICROSECOND_DIGITS = 6;
    private static final Type DEFAULT_DECIMAL = Type.decimal(18, 3);
    private static final Map<String, Type> TYPES = types();

    /// The names that are part of DuckDB's grammar. It prints these in their canonical form, and others as written.
    private static final Set<String> STANDARD_NAMES = Set.of(
            "boolean",
            "smallint",
            "int",
            "integer",
            "bigint",
            "real",
            "float",
            "double precision",
            "decimal",
            "dec",
            "numeric",
            "varchar",
            "char",
            "character",
            "character varying",
            "char varying",
            "nchar",
            "time",
            "timestamp",
            "timestamp with time zone",
            "interval");

    private DuckDbTypes() {}

    static Type resolve(TypeName name) {
        String key = Names.key(name.name());
        if (!name.members().isEmpty()) {
            return nested(name, key);
        }
        Type type = TYPES.get(key);
        if (type == null) {
            throw unknown(name, key);
        }
        List<Integer> parameters = name.parameters();
        if (parameters.isEmpty()) {
            return type;
        }
        int first = parameters.getFirst();
        if (type.isDecimal()) {
            return name.position()
                    .locating(() -> Type.decimal(first, parameters.size() == 2 ? parameters.getLast() : 0));
        }
        if (parameters.size() == 1) {
            if (type.equals(Type.VARCHAR) || (key.equals("timestamp") && first == MICROSECOND_DIGITS)) {
                return type;
            }
            if (key.equals("float") && first >= 1 && first <= DOUBLE_MANTISSA_BITS) {
                return first <= FLOAT_MANTISSA_BITS ? Type.FLOAT : Type.DOUBLE;
            }
            if (key.startsWith("time")) {
                throw name.position().unsupported("A precision for " + type, "Leave it out, for microseconds");
            }
        }
        throw name.position().bindError("The type " + type + " does not take " + parameters);
    }

    private static Type nested(TypeName name, String key) {
        List<Type> members = name.members().stream().map(DuckDbTypes::resolve).toList();
        boolean named = !name.fields().isEmpty();
        Supplier<Type> type = switch (key) {
            case TypeName.LIST ->
                () -> name.parameters().isEmpty()
                        ? Type.list(members.getFirst())
                        : Type.array(members.getFirst(), name.parameters().getFirst());
            case "map" -> named || members.size() != 2 ? null : () -> Type.map(members.getFirst(), members.getLast());
            case "struct", "row" ->
                name.fields().size() != members.size() ? null : () -> Type.struct(name.fields(), members);
            case "tuple" -> named ? null : () -> Type.tuple(members);
            default -> throw unknown(name, key);
        };
        if (type == null) {
            throw name.position()
                    .bindError("Write a nested type as STRUCT(name type, ...), TUPLE(type, ...) or MAP(type, type)");
        }
        return name.position().locating(type);
    }

    /// The type as it appears in the name of a column.
    static String print(TypeName name) {
        if (name.name().equals(TypeName.LIST)) {
            return print(name.members().getFirst()) + name.parameters();
        }
        if (!name.members().isEmpty()) {
            var text = new StringJoiner(
                    ", ", (name.fields().isEmpty() ? name.name().toUpperCase(Locale.ROOT) : "STRUCT") + "(", ")");
            for (int i = 0; i < name.members().size(); i++) {
                String field = i < name.fields().size()
                        ? Identifiers.quoteIfNeeded(name.fields().get(i)) + " "
                        : "";
                text.add(field + print(name.members().get(i)));
            }
            return text.toString();
        }
        String key = Names.key(name.name());
        Type type = TYPES.get(key);
        String words = key.equals("json") ? Identifiers.quoteIfNeeded(name.name()) : name.name();
        if (type != null && STANDARD_NAMES.contains(key)) {
            words = type.isDecimal() ? "DECIMAL" : type.toString();
        }
        return name.parameters().isEmpty()
                ? words
                : name.parameters().stream().map(String::valueOf).collect(Collectors.joining(", ", words + "(", ")"));
    }

    private static SkeinException unknown(TypeName name, String key) {
        String upper = name.name().toUpperCase(Locale.ROOT);
        if (DuckDbWords.TYPES.contains(key) || key.contains(" ")) {
            return name.position().unsupported("The type " + upper, "");
        }
        return name.position()
                .error(
                        ErrorCode.BINDER,
                        "Unknown type " + Names.quote(name.name()),
                        Names.suggest(
                                upper,
                                TYPES.keySet().stream()
                                        .map(type -> type.toUpperCase(Locale.ROOT))
                                        .toList()));
    }

    private static Map<String, Type> types() {
        Map<String, Type> types = new HashMap<>();
        name(types, Type.BOOLEAN, "boolean", "bool", "logical");
        name(types, Type.TINYINT, "tinyint", "int1");
        name(types, Type.SMALLINT, "smallint", "int2", "int16", "short");
        name(types, Type.INTEGER, "integer", "int", "int4", "int32", "signed", "integral");
        name(types, Type.BIGINT, "bigint", "int8", "int64", "long", "oid");
        name(types, Type.HUGEINT, "hugeint", "int128");
        name(types, Type.UTINYINT, "utinyint", "uint8");
        name(types, Type.USMALLINT, "usmallint", "uint16");
        name(types, Type.UINTEGER, "uinteger", "uint32");
        name(types, Type.UBIGINT, "ubigint", "uint64");
        name(types, Type.FLOAT, "float", "float4", "real");
        name(types, Type.DOUBLE, "double", "float8", "double precision");
        name(types, DEFAULT_DECIMAL, "decimal", "dec", "numeric");
        name(types, Type.VARCHAR, "varchar", "text", "string", "char", "bpchar", "nvarchar", "nchar", "character");
        name(types, Type.VARCHAR, "character varying", "char varying");
        name(types, Type.BLOB, "blob", "bytea", "binary", "varbinary");
        name(types, Type.DATE, "date");
        name(types, Type.TIME, "time");
        name(types, Type.TIMESTAMP, "timestamp", "datetime", "timestamp_us");
        name(types, Type.TIMESTAMPTZ, "timestamptz", "timestamp with time zone");
        name(types, Type.INTERVAL, "interval");
        name(types, Type.UUID, "uuid", "guid");
        name(types, Type.JSON, "json");
        name(types, Type.NULL, "null");
        return Map.copyOf(types);
    }

    private static void name(Map<String, Type> types, Type type, String... names) {
        for (String name : names) {
            types.put(name, type);
        }
    }
}
