package dev.skein.functions.json;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.JSON;
import static dev.skein.core.type.Type.UBIGINT;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;
import static dev.skein.functions.define.Overload.ANY;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.cast.Casts;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Prepared;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.nested.NestedBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Declares the functions on JSON, and its casts.
public final class JsonFunctions {
    private static final Type PATHS = Type.list(VARCHAR);

    private JsonFunctions() {}

    public static Family functions() {
        var family = new Family("JSON", JsonFunctions.class);
        for (JsonReading reading : JsonReading.values()) {
            Implementer implementer = call -> read(reading, call);
            Definition function = family.define(reading.names, reading.description)
                    .foldingConstants()
                    .generic(JsonFunctions::typePath, implementer, reading.type, VARCHAR, VARCHAR)
                    .custom(implementer, Type.list(reading.type), VARCHAR, PATHS);
            switch (reading) {
                case EXTRACT, TEXT, SCALAR -> function.custom(implementer, reading.type, VARCHAR, BIGINT);
                case TYPE, KEYS, LENGTH -> function.custom(implementer, reading.type, VARCHAR);
                case EXISTS -> {}
            }
        }
        family.define("json_valid", "Whether text is JSON").method("isValid", CAN_FAIL, BOOLEAN, VARCHAR);
        family.define("json", "The JSON without spaces").method("minify", CAN_FAIL, JSON, VARCHAR);
        family.define("json_pretty", "The JSON, indented").method("indent", CAN_FAIL, VARCHAR, VARCHAR);
        family.define("to_json json_quote array_to_json row_to_json", "A value as JSON")
                .custom(JsonFunctions::toJson, JSON, ANY);
        family.define("json_array", "An array of the values")
                .custom(JsonFunctions::array, JSON)
                .variadic((call, _) -> call, JsonFunctions::array, JSON);
        family.define("json_object", "An object of keys and values in turn")
                .custom(JsonFunctions::object, JSON)
                .variadic((call, _) -> typeObject(call), JsonFunctions::object, JSON);
        return family;
    }

    public static boolean isValid(byte[] text, int start, int length) {
        return new Document(text, start, length).isValid();
    }

    /// The cast from text, which keeps its spelling.
    public static void fromText(byte[] text, int start, int length, Result out) {
        if (isValid(text, start, length)) {
            out.copy(text, start, length);
        } else {
            out.setNull();
        }
    }

    public static void minify(byte[] text, int start, int length, Result out) {
        Document document = Document.require(text, start, length);
        out.text(document.write(document.root, -1, out.builder()));
    }

    public static void indent(byte[] text, int start, int length, Result out) {
        Document document = Document.require(text, start, length);
        out.text(document.write(document.root, 0, out.builder()));
    }

    /// A cast from JSON to a type that is not nested, or to JSON from a type other than text. A JSON value converts as
    /// the SQL value of its kind does.
    public static Implementation cast(Expr.Cast cast) {
        Expr value = cast.argument();
        Type to = cast.type();
        if (to.equals(JSON)) {
            return Calls.rewritten("to_json", JSON, value);
        }
        Expr text = Implementation.as(value, VARCHAR);
        Expr plain = new Expr.Call("json_extract_string", List.of(text, Calls.text("$")), VARCHAR);
        Expr kind = new Expr.Call("json_type", List.of(text), VARCHAR);
        List<Expr> parts = new ArrayList<>();
        for (Type via : List.of(BOOLEAN, BIGINT, UBIGINT, DOUBLE)) {
            if (Casts.exists(via, to) && !(to.isDecimal() && via.isFloating())) {
                parts.add(new Expr.Compare(Comparison.EQUAL, kind, Calls.text(via.toString())));
                parts.add(new Expr.Cast(new Expr.Cast(plain, via, cast.orNull()), to, cast.orNull()));
            }
        }
        parts.add(new Expr.Cast(plain, to, cast.orNull()));
        return Implementation.overBatches(List.of(new Expr.Case(parts, to)), _ -> batch -> batch.column(0));
    }

    private static Signature typePath(Signature proposed, List<Argument> arguments) {
        boolean many = arguments.getLast().literal() instanceof Value.Bytes path
                && JsonPath.compile(path.toString()).hasWildcard();
        return many ? Calls.returning(proposed, Type.list(proposed.result())) : proposed;
    }

    private static Implementation read(JsonReading reading, Expr.Call call) {
        boolean asList = !call.type().equals(reading.type);
        boolean manyPaths = call.arguments().getLast().type().isNested();
        var paths = new Prepared<>(source -> {
            JsonPath path = JsonPath.compile(source);
            if (path.hasWildcard() && (manyPaths || !asList)) {
                throw Calls.invalid("A JSON path with a wildcard must be one constant");
            }
            return path;
        });
        Function<Value, JsonPath> compile = path -> switch (path) {
            case Value.Bytes(byte[] text) -> paths.get(text, 0, text.length);
            case Value.Int(long index) -> JsonPath.ofIndex(index);
            default -> new JsonPath(List.of());
        };
        return Calls.boxed(call, values -> {
            Value path = values.size() == 1 ? Value.NULL : values.getLast();
            if (!(values.getFirst() instanceof Value.Bytes(byte[] text))
                    || values.getLast().isNull()) {
                return Value.NULL;
            }
            Document document = Document.require(text, 0, text.length);
            if (!manyPaths) {
                return reading.read(document, compile.apply(path), asList);
            }
            List<Value> results = Nested.values(PATHS, (Value.Bytes) path).stream()
                    .map(each -> each.isNull() ? each : reading.read(document, compile.apply(each), false))
                    .toList();
            return NestedBuilder.of(call.type(), results);
        });
    }

    private static Implementation toJson(Expr.Call call) {
        Type type = call.arguments().getFirst().type();
        return Calls.boxed(
                call,
                values -> values.getFirst().isNull()
                        ? Value.NULL
                        : JsonReading.bytes(JsonWriter.write(type, values.getFirst(), new TextBuilder())));
    }

    private static Implementation array(Expr.Call call) {
        List<Type> types = call.arguments().stream().map(Expr::type).toList();
        return Calls.boxed(call, values -> JsonReading.bytes(JsonWriter.array(types, values, new TextBuilder())));
    }

    private static Signature typeObject(Signature proposed) {
        if (proposed.parameters().size() % 2 != 0
                || !alternate(proposed.parameters(), 0).stream().allMatch(VARCHAR::equals)) {
            throw new SkeinException(ErrorCode.BINDER, "json_object takes pairs of a VARCHAR key and a value");
        }
        return proposed;
    }

    private static Implementation object(Expr.Call call) {
        List<Type> types =
                alternate(call.arguments(), 1).stream().map(Expr::type).toList();
        return Calls.boxed(call, values -> {
            List<Value> keys = alternate(values, 0);
            if (keys.contains(Value.NULL)) {
                throw Calls.invalid("A key of json_object is NULL");
            }
            List<String> names = keys.stream().map(Value::toString).toList();
            return JsonReading.bytes(JsonWriter.object(names, types, alternate(values, 1), new TextBuilder()));
        });
    }

    private static <T> List<T> alternate(List<T> all, int first) {
        return IntStream.range(0, all.size() / 2)
                .mapToObj(pair -> all.get(2 * pair + first))
                .toList();
    }
}
