package dev.skein.server.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Aligned columns for people to read. The first rows decide the widths, so that a long result still streams; a wider
/// value further down pushes its line out, and is never cut.
final class TableWriter implements RowWriter {
    private static final int MEASURED_ROWS = 1000;
    private static final int MAX_PADDED_WIDTH = 200;

    private final List<Field> columns;
    private final Output output;
    private final TextColumns text;
    private final int[] widths;
    private final List<String[]> held = new ArrayList<>();
    private long rowCount;

    TableWriter(List<Field> columns, Output output) {
        this.columns = columns;
        this.output = output;
        this.text = new TextColumns(columns);
        this.widths = new int[columns.size()];
        hold(columns.stream().map(column -> printable(column.name())).toArray(String[]::new));
    }

    @Override
    public void write(Batch batch) throws IOException {
        BytesVector[] vectors = text.of(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            String[] cells = new String[vectors.length];
            for (int column = 0; column < cells.length; column++) {
                BytesVector vector = vectors[column];
                cells[column] = vector.isNull(row)
                        ? "NULL"
                        : printable(new String(vector.data(), vector.starts()[row], vector.lengths()[row], UTF_8));
            }
            if (++rowCount <= MEASURED_ROWS) {
                hold(cells);
            } else {
                writeHeld();
                line(cells);
            }
        }
    }

    @Override
    public void finish() throws IOException {
        if (!columns.isEmpty()) {
            writeHeld();
            output.write("(" + rowCount + (rowCount == 1 ? " row)\n" : " rows)\n"));
        }
    }

    private void hold(String[] cells) {
        held.add(cells);
        for (int column = 0; column < cells.length; column++) {
            widths[column] = Math.max(widths[column], Math.min(MAX_PADDED_WIDTH, width(cells[column])));
        }
    }

    private void writeHeld() throws IOException {
        if (held.isEmpty()) {
            return;
        }
        line(held.getFirst());
        List<String> rules = new ArrayList<>();
        for (int width : widths) {
            rules.add("─".repeat(width));
        }
        output.write(String.join("─┼─", rules) + "\n");
        for (String[] cells : held.subList(1, held.size())) {
            line(cells);
        }
        held.clear();
    }

    private void line(String[] cells) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < cells.length; column++) {
            int padding = Math.max(0, widths[column] - width(cells[column]));
            line.append(column == 0 ? "" : " │ ");
            if (columns.get(column).type().isNumeric()) {
                line.repeat(' ', padding).append(cells[column]);
            } else {
                line.append(cells[column]).repeat(' ', column == cells.length - 1 ? 0 : padding);
            }
        }
        output.write(line.append('\n').toString());
    }

    /// A control character would break the lines, or command the terminal.
    private static String printable(String cell) {
        StringBuilder result = new StringBuilder(cell.length());
        for (int at = 0; at < cell.length(); at++) {
            char next = cell.charAt(at);
            switch (next) {
                case '\n' -> result.append("\\n");
                case '\r' -> result.append("\\r");
                case '\t' -> result.append("\\t");
                default -> {
                    if (Character.isISOControl(next)) {
                        result.append("\\x%02X".formatted((int) next));
                    } else {
                        result.append(next);
                    }
                }
            }
        }
        return result.toString();
    }

    /// The cells that a terminal gives the text, as near as the JDK's character properties tell.
    private static int width(String cell) {
        return cell.codePoints().map(TableWriter::width).sum();
    }

    private static int width(int codePoint) {
        if (codePoint < 0x300) {
            return 1;
        }
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = switch (Character.UnicodeScript.of(codePoint)) {
            case HAN, HIRAGANA, KATAKANA, HANGUL -> true;
            default -> Character.isEmojiPresentation(codePoint);
        };
        return wide ? 2 : 1;
    }
}
