package dev.skein.functions.json;

import static dev.skein.core.type.Type.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.Nested;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Spells SQL values as JSON.
final class JsonWriter {
    /// A DECIMAL of more digits might not survive as a double.
    private static final int DIGITS_IN_DOUBLE = 15;

    private JsonWriter() {}

    static TextBuilder write(Type type, Value value, TextBuilder text) {
        if (value.isNull()) {
            return text.ascii("null");
        }
        if (value instanceof Value.Real(double number)) {
            return text.ascii(Document.spell(number));
        }
        if (value instanceof Value.Bytes bytes && type.isNested()) {
            return nested(type, Nested.values(type, bytes), text);
        }
        if (value instanceof Value.Bytes(byte[] json) && type.equals(JSON)) {
            Document document = Document.require(json, 0, json.length);
            return document.write(document.root, -1, text);
        }
        String spelled = ValueText.format(type, value);
        if (type.isDecimal() && type.precision() <= DIGITS_IN_DOUBLE) {
            return text.ascii(Document.spell(Double.parseDouble(spelled)));
        }
        if (type.isDecimal()) {
            return text.ascii(new BigDecimal(spelled).toPlainString());
        }
        return Domain.isExact(type) ? text.ascii(spelled) : string(spelled, text);
    }

    static TextBuilder array(List<Type> types, List<Value> values, TextBuilder text) {
        text.put('[');
        for (int i = 0; i < values.size(); i++) {
            write(types.get(i), values.get(i), text.ascii(i == 0 ? "" : ","));
        }
        return text.put(']');
    }

    static TextBuilder object(List<String> keys, List<Type> types, List<Value> values, TextBuilder text) {
        text.put('{');
        for (int i = 0; i < values.size(); i++) {
            write(
                    types.get(i),
                    values.get(i),
                    string(keys.get(i), text.ascii(i == 0 ? "" : ",")).put(':'));
        }
        return text.put('}');
    }

    private static TextBuilder nested(Type type, List<Value> members, TextBuilder text) {
        if (type.kind() == Type.Kind.LIST) {
            return array(Collections.nCopies(members.size(), type.element()), members, text);
        }
        if (type.kind() == Type.Kind.STRUCT) {
            return type.isTuple()
                    ? array(type.children(), members, text)
                    : object(type.names(), type.children(), members, text);
        }
        List<String> keys = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (Value member : members) {
            List<Value> entry = Nested.values(type.element(), (Value.Bytes) member);
            keys.add(ValueText.format(type.children().getFirst(), entry.getFirst()));
            values.add(entry.getLast());
        }
        return object(keys, Collections.nCopies(keys.size(), type.children().getLast()), values, text);
    }

    private static TextBuilder string(String value, TextBuilder text) {
        byte[] bytes = value.getBytes(UTF_8);
        Document.quote(bytes, bytes.length, text);
        return text;
    }
}
