package dev.skein.functions.json;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.NestedBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// What a function wants to know of the value at a path.
enum JsonReading {
    EXTRACT("json_extract json_extract_path ->", "The JSON at a path", Type.JSON),
    TEXT("json_extract_string json_extract_path_text ->>", "The same as text, without quotes", Type.VARCHAR),
    SCALAR("json_value", "The JSON at a path, unless it is an array, an object or null", Type.VARCHAR),
    EXISTS("json_exists", "Whether there is a value at a path", Type.BOOLEAN),
    TYPE("json_type", "The kind of a value", Type.VARCHAR),
    KEYS("json_keys", "The keys of an object", Type.list(Type.VARCHAR)),
    LENGTH("json_array_length", "The length of an array, or 0", Type.UBIGINT);

    final String names;
    final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    final Type type;

    JsonReading(String names, String description, Type type) {
        this.names = names;
        this.description = description;
        this.type = type;
    }

    /// A LIST if the path has a wildcard.
    Value read(Document document, JsonPath path, boolean asList) {
        List<Integer> found = path.find(document);
        if (asList) {
            return NestedBuilder.of(
                    Type.list(type),
                    found.stream().map(value -> read(document, value)).toList());
        }
        return found.isEmpty() ? (this == EXISTS ? Value.FALSE : Value.NULL) : read(document, found.getFirst());
    }

    private Value read(Document document, int value) {
        return switch (this) {
            case EXTRACT -> bytes(document.write(value, -1, new TextBuilder()));
            case TEXT -> {
                if (document.data[value] == '"') {
                    yield bytes(document.unquote(value, new TextBuilder()));
                }
                yield document.isNull(value) ? Value.NULL : EXTRACT.read(document, value);
            }
            case SCALAR ->
                document.isNull(value) || document.isContainer(value) ? Value.NULL : EXTRACT.read(document, value);
            case EXISTS -> Value.TRUE;
            case TYPE -> Value.text(document.type(value));
            case LENGTH -> new Value.Int(document.length(value));
            case KEYS -> {
                List<Value> keys = new ArrayList<>();
                int key = document.data[value] == '{' ? document.first(value) : Document.NONE;
                for (; key != Document.NONE; key = document.next(document.valueOf(value, key))) {
                    keys.add(TEXT.read(document, key));
                }
                yield NestedBuilder.of(type, keys);
            }
        };
    }

    static Value bytes(TextBuilder text) {
        return new Value.Bytes(Arrays.copyOf(text.bytes(), text.length()));
    }
}
