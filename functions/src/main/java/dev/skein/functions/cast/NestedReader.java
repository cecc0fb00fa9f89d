package dev.skein.functions.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.NestedBuilder;
import java.util.Arrays;
import java.util.List;

/// Splits the [text form][NestedText] of a nested value, one level deep, into a value whose parts are text. A MAP's
/// keys are not checked.
final class NestedReader implements BatchFunction {
    private static final int UNSET = -1;

    private final Type type;
    private final boolean orNull;
    private final List<byte[]> names;
    private final int[] fieldStarts;
    private final int[] fieldEnds;
    private final NestedBuilder builder = new NestedBuilder();
    private final NestedBuilder entry = new NestedBuilder();
    private final TextBuilder plain = new TextBuilder();
    private final TextBuilder open = new TextBuilder();
    private final VectorBuffer conversion = new VectorBuffer();
    private final VectorBuffer buffer = new VectorBuffer();
    private byte[] text = {};
    private int at;
    private int end;
    /// The part that was scanned last, without the space around it.
    private int partStart;

    private int partEnd;

    NestedReader(Type type, boolean orNull) {
        this.type = type;
        this.orNull = orNull;
        names = type.names().stream().map(name -> name.getBytes(UTF_8)).toList();
        fieldStarts = new int[type.children().size()];
        fieldEnds = new int[fieldStarts.length];
    }

    @Override
    public Vector apply(Batch arguments) {
        int count = arguments.rowCount();
        BytesVector texts = conversion.asBytes(arguments.column(0), count);
        BytesVector result = buffer.bytes(count);
        boolean[] nulls = result.createNulls(count);
        text = texts.data();
        for (int row = 0; row < count; row++) {
            at = texts.starts()[row];
            end = at + texts.lengths()[row];
            if (!texts.isNull(row) && read()) {
                builder.finish(result, row);
            } else if (texts.isNull(row) || orNull) {
                nulls[row] = true;
                result.setEmpty(row);
            } else {
                throw Casts.failure(Type.VARCHAR, texts.value(row), type);
            }
        }
        return result;
    }

    private boolean read() {
        builder.beginList(Layout.BYTES);
        boolean valid = switch (type.kind()) {
            case LIST -> take('[') && (take(']') || list());
            case MAP -> take('{') && (take('}') || map());
            default -> struct();
        };
        skipSpace();
        return valid && at == end;
    }

    private boolean list() {
        while (scan(',', ']', true)) {
            add(partStart, partEnd, builder);
            if (text[at++] == ']') {
                return true;
            }
        }
        return false;
    }

    private boolean map() {
        while (scan('=', '=', true) && !NestedText.spellsNull(text, partStart, partEnd)) {
            add(partStart, partEnd, entry.beginStruct());
            at++;
            if (!scan(',', '}', true)) {
                return false;
            }
            add(partStart, partEnd, entry);
            builder.addNested(entry);
            if (text[at++] == '}') {
                return true;
            }
        }
        return false;
    }

    private boolean struct() {
        Arrays.fill(fieldStarts, UNSET);
        boolean valid = take('(') ? byPlace() : take('{') && (take('}') || byName());
        for (int field = 0; valid && field < fieldStarts.length; field++) {
            add(fieldStarts[field], fieldEnds[field], builder);
        }
        return valid;
    }

    private boolean byPlace() {
        for (int field = 0; scan(',', ')', true); field++) {
            boolean last = text[at++] == ')';
            if (last && partStart == partEnd) {
                return true;
            }
            if (field == fieldStarts.length) {
                return false;
            }
            keep(field);
            if (last) {
                return true;
            }
        }
        return false;
    }

    private boolean byName() {
        while (scan(':', ':', false) && !NestedText.spellsNull(text, partStart, partEnd)) {
            unquote(partStart, partEnd);
            int field = names.size() - 1;
            while (field >= 0
                    && !Arrays.equals(names.get(field), 0, names.get(field).length, plain.bytes(), 0, plain.length())) {
                field--;
            }
            at++;
            if (field < 0 || !scan(',', '}', true)) {
                return false;
            }
            keep(field);
            if (text[at++] == '}') {
                return true;
            }
        }
        return false;
    }

    private void keep(int field) {
        fieldStarts[field] = partStart;
        fieldEnds[field] = partEnd;
    }

    /// Moves to the next `separator` or `closer` that is outside quotes and, if they `nest`, brackets.
    private boolean scan(char separator, char closer, boolean nest) {
        skipSpace();
        partStart = at;
        partEnd = at;
        open.clear();
        for (; at < end; at++) {
            byte next = text[at];
            if (open.length() == 0 && (next == separator || next == closer)) {
                return true;
            }
            if (escapesQuote(at, end)) {
                at++;
            } else if (isQuote(next)) {
                for (at++; at < end && text[at] != next; at++) {
                    at += text[at] == '\\' ? 1 : 0;
                }
            } else if (nest) {
                track(next);
            }
            partEnd = NestedText.isSpace(next) ? partEnd : at + 1;
        }
        return false;
    }

    private void track(byte next) {
        int opener = "[{(".indexOf(next);
        if (opener >= 0) {
            open.put("]})".charAt(opener));
        } else if (open.length() > 0 && open.bytes()[open.length() - 1] == next) {
            open.truncate(open.length() - 1);
        }
    }

    private void add(int from, int to, NestedBuilder target) {
        if (from == UNSET || NestedText.spellsNull(text, from, to)) {
            target.addNull();
        } else {
            unquote(from, to);
            target.addBytes(plain.bytes(), 0, plain.length());
        }
    }

    /// What is inside brackets stays as it is, to be read at the next level.
    private void unquote(int from, int to) {
        plain.clear();
        open.clear();
        byte quote = 0;
        for (int place = from; place < to; place++) {
            byte next = text[place];
            boolean outside = open.length() == 0;
            if (next == '\\' && place + 1 < to && (quote != 0 || escapesQuote(place, to))) {
                (outside ? plain : plain.put(next)).put(text[++place]);
                continue;
            }
            boolean delimits = quote == 0 ? isQuote(next) : next == quote;
            if (delimits) {
                quote = quote == 0 ? next : 0;
            } else if (quote == 0) {
                track(next);
            }
            if (!delimits || !outside) {
                plain.put(next);
            }
        }
    }

    private boolean escapesQuote(int place, int limit) {
        return text[place] == '\\' && place + 1 < limit && isQuote(text[place + 1]);
    }

    private static boolean isQuote(byte character) {
        return character == '\'' || character == '"';
    }

    private boolean take(char character) {
        skipSpace();
        boolean there = at < end && text[at] == character;
        at += there ? 1 : 0;
        return there;
    }

    private void skipSpace() {
        while (at < end && NestedText.isSpace(text[at])) {
            at++;
        }
    }
}
