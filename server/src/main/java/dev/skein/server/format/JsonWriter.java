package dev.skein.server.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.nested.Nested;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// An object a line, inside an array or not. A value is bare only if a reader that knows nothing but doubles gets it
/// exactly; decimals, larger integers, `nan` and `inf` are strings.
final class JsonWriter implements RowWriter {
    private static final long MAX_EXACT = 1L << 53;
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[][] ESCAPES = IntStream.rangeClosed(0, '\\')
            .mapToObj(character -> escape(Character.toString(character)).getBytes(UTF_8))
            .toArray(byte[][]::new);

    private final Output output;
    private final boolean asArray;
    private final TextColumns text;
    private final Type[] types;
    private final byte[][] keys;
    private boolean hasRows;

    JsonWriter(List<Field> columns, Output output, boolean asArray) {
        this.output = output;
        this.asArray = asArray;
        this.text = new TextColumns(columns);
        this.types = columns.stream().map(Field::type).toArray(Type[]::new);
        this.keys = keys(columns);
    }

    @Override
    public void write(Batch batch) throws IOException {
        BytesVector[] vectors = text.of(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            if (asArray) {
                output.write(hasRows ? ',' : '[');
                output.write('\n');
            }
            hasRows = true;
            for (int column = 0; column < vectors.length; column++) {
                BytesVector vector = vectors[column];
                output.write(keys[column]);
                if (vector.isNull(row)) {
                    output.write(NULL);
                } else if (types[column].isNested()) {
                    boxed(types[column], batch.column(column).value(row));
                } else if (isBare(batch, column, row)) {
                    output.write(vector.data(), vector.starts()[row], vector.lengths()[row]);
                } else {
                    string(vector.data(), vector.starts()[row], vector.lengths()[row]);
                }
            }
            output.write('}');
            if (!asArray) {
                output.write('\n');
            }
        }
    }

    @Override
    public void finish() throws IOException {
        if (asArray) {
            output.write(hasRows ? "\n]\n" : "[]\n");
        }
    }

    private boolean isBare(Batch batch, int column, int row) {
        Type type = types[column];
        if (!type.isInteger() && !type.isFloating()) {
            return type.kind() == Type.Kind.BOOLEAN;
        }
        Vector vector = batch.column(column);
        return switch (vector) {
            case LongVector longs -> isExact(longs.values()[row]);
            case WideVector wide -> wide.high()[row] == wide.low()[row] >> 63 && isExact(wide.low()[row]);
            case DoubleVector doubles -> Double.isFinite(doubles.values()[row]);
            default -> false;
        };
    }

    /// A LIST or tuple is an array, and a STRUCT or MAP an object.
    private void boxed(Type type, Value value) throws IOException {
        if (!type.isNested() || !(value instanceof Value.Bytes nested)) {
            byte[] spelled =
                    value.isNull() ? NULL : ValueText.format(type, value).getBytes(UTF_8);
            boolean bare = switch (value) {
                case Value.Null _ -> true;
                case Value.Int(long number) -> type.equals(Type.BOOLEAN) || (type.isInteger() && isExact(number));
                case Value.Real(double number) -> Double.isFinite(number);
                default -> false;
            };
            if (bare) {
                output.write(spelled);
            } else {
                string(spelled, 0, spelled.length);
            }
            return;
        }
        boolean isArray = type.kind() == Type.Kind.LIST || type.isTuple();
        List<Value> members = Nested.values(type, nested);
        output.write(isArray ? '[' : '{');
        for (int i = 0; i < members.size(); i++) {
            output.write(i == 0 ? "" : ",");
            if (type.kind() == Type.Kind.MAP) {
                List<Value> entry = Nested.values(type.element(), (Value.Bytes) members.get(i));
                member(
                        ValueText.format(type.children().getFirst(), entry.getFirst()),
                        type.children().getLast(),
                        entry.getLast());
            } else if (isArray) {
                boxed(type.member(i), members.get(i));
            } else {
                member(type.names().get(i), type.member(i), members.get(i));
            }
        }
        output.write(isArray ? ']' : '}');
    }

    private void member(String key, Type type, Value value) throws IOException {
        boxed(Type.VARCHAR, Value.text(key));
        output.write(':');
        boxed(type, value);
    }

    private static boolean isExact(long value) {
        return value >= -MAX_EXACT && value <= MAX_EXACT;
    }

    private void string(byte[] data, int start, int length) throws IOException {
        output.write('"');
        int pending = start;
        for (int at = start; at < start + length; at++) {
            int next = data[at] & 0xFF;
            if (next < ' ' || next == '"' || next == '\\') {
                output.write(data, pending, at - pending);
                output.write(ESCAPES[next]);
                pending = at + 1;
            }
        }
        output.write(data, pending, start + length - pending);
        output.write('"');
    }

    /// What precedes each value. A repeated name gets a suffix, since most readers keep only one value for a key.
    private static byte[][] keys(List<Field> columns) {
        Set<String> given = new HashSet<>(columns.stream().map(Field::name).toList());
        Set<String> used = new HashSet<>();
        byte[][] keys = new byte[columns.size()][];
        for (int column = 0; column < keys.length; column++) {
            String name = columns.get(column).name();
            String key = name;
            for (int suffix = 1; (suffix > 1 && given.contains(key)) || !used.add(key); suffix++) {
                key = name + "_" + suffix;
            }
            keys[column] = ((column == 0 ? "{\"" : ",\"") + escape(key) + "\":").getBytes(UTF_8);
        }
        return keys;
    }

    private static String escape(String text) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(text));
    }
}
