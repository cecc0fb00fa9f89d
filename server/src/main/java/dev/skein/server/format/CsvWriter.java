package dev.skein.server.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import java.io.IOException;
import java.util.List;

/// A header line, then a line a row. NULL is an empty field, and the empty string is `""`.
final class CsvWriter implements RowWriter {
    private final Output output;
    private final TextColumns text;
    private final boolean[] mayNeedQuotes;

    CsvWriter(List<Field> columns, Output output) throws IOException {
        this.output = output;
        this.text = new TextColumns(columns);
        this.mayNeedQuotes = new boolean[columns.size()];
        for (int column = 0; column < columns.size(); column++) {
            mayNeedQuotes[column] = !columns.get(column).type().isNumeric();
            byte[] name = columns.get(column).name().getBytes(UTF_8);
            field(name, 0, name.length);
            endField(column);
        }
    }

    @Override
    public void write(Batch batch) throws IOException {
        BytesVector[] vectors = text.of(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            for (int column = 0; column < vectors.length; column++) {
                BytesVector vector = vectors[column];
                if (!vector.isNull(row)) {
                    if (mayNeedQuotes[column]) {
                        field(vector.data(), vector.starts()[row], vector.lengths()[row]);
                    } else {
                        output.write(vector.data(), vector.starts()[row], vector.lengths()[row]);
                    }
                }
                endField(column);
            }
        }
    }

    @Override
    public void finish() {}

    private void endField(int column) throws IOException {
        output.write(column == mayNeedQuotes.length - 1 ? '\n' : ',');
    }

    private void field(byte[] data, int start, int length) throws IOException {
        int end = start + length;
        if (!needsQuotes(data, start, end)) {
            output.write(data, start, length);
            return;
        }
        output.write('"');
        int pending = start;
        for (int at = start; at < end; at++) {
            if (data[at] == '"') {
                // The quote ends one run and starts the next, which doubles it.
                output.write(data, pending, at + 1 - pending);
                pending = at;
            }
        }
        output.write(data, pending, end - pending);
        output.write('"');
    }

    private static boolean needsQuotes(byte[] data, int start, int end) {
        for (int at = start; at < end; at++) {
            byte next = data[at];
            if (next == ',' || next == '"' || next == '\n' || next == '\r') {
                return true;
            }
        }
        return start == end;
    }
}
