package dev.skein.functions.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Type;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.Nested;
import java.util.Arrays;

/// The text form of nested values: `[1, 2]`, `{'a': 1}`, `(1, 2)` and `{a=1}`.
public final class NestedText {
    private static final String SPECIAL = "\"'(),:=[]{}\\";

    private static final Type JSON_LIST = Type.list(Type.JSON);

    private NestedText() {}

    public static void toText(byte[] data, int start, int length, Type type, Result out) {
        TextBuilder text = out.builder();
        write(type, data, start, text);
        out.text(text);
    }

    static void write(Type type, byte[] data, int start, TextBuilder text) {
        String brackets = type.kind() == Type.Kind.LIST ? "[]" : type.isTuple() ? "()" : "{}";
        int count = Nested.count(data, start);
        text.put(brackets.charAt(0));
        for (int index = 0; index < count; index++) {
            text.ascii(index == 0 ? "" : ", ");
            if (type.kind() == Type.Kind.MAP) {
                int entry = Nested.start(data, start, index);
                member(type.children().getFirst(), data, entry, 0, true, text);
                member(type.children().getLast(), data, entry, 1, true, text.put('='));
                continue;
            }
            if (!type.names().isEmpty()) {
                quote(type.names().get(index).getBytes(UTF_8), text);
                text.ascii(": ");
            }
            boolean isJsonList = type.equals(JSON_LIST);
            member(type.member(index), data, start, index, !isJsonList, text);
        }
        text.ascii(type.isTuple() && count == 1 ? "," : "").put(brackets.charAt(1));
    }

    static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    static boolean spellsNull(byte[] data, int from, int to) {
        return to - from == 4
                && (data[from] | 32) == 'n'
                && (data[from + 1] | 32) == 'u'
                && (data[from + 2] | 32) == 'l'
                && (data[from + 3] | 32) == 'l';
    }

    private static void member(Type type, byte[] data, int start, int index, boolean quoting, TextBuilder text) {
        if (Nested.isNull(data, start, index)) {
            text.ascii("NULL");
            return;
        }
        int from = text.length();
        ValueText.ofElement(type, data, start, index, text);
        if (quoting && !type.isNested() && needsQuotes(text.bytes(), from, text.length())) {
            byte[] plain = Arrays.copyOfRange(text.bytes(), from, text.length());
            quote(plain, text.truncate(from));
        }
    }

    private static boolean needsQuotes(byte[] data, int from, int to) {
        if (from == to || isSpace(data[from]) || isSpace(data[to - 1]) || spellsNull(data, from, to)) {
            return true;
        }
        for (int at = from; at < to; at++) {
            if (data[at] > 0 && SPECIAL.indexOf(data[at]) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static void quote(byte[] plain, TextBuilder text) {
        text.put('\'');
        for (byte character : plain) {
            (character == '\'' || character == '\\' ? text.put('\\') : text).put(character);
        }
        text.put('\'');
    }
}
