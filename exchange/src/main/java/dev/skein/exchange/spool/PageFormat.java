package dev.skein.exchange.spool;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.ColumnShape.Form;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A page outside its process: a header that describes its columns, and its memory as it is, still narrowed and coded.
public final class PageFormat {
    private static final int SHAPE_BYTES = 2 + 3 * Long.BYTES + Integer.BYTES;

    private PageFormat() {}

    public static byte[] header(Page page) {
        int size = 2 * Integer.BYTES;
        for (int column = 0; column < page.columnCount(); column++) {
            Dictionary dictionary = page.column(column).shape().dictionary();
            size += SHAPE_BYTES;
            for (int entry = 0; dictionary != null && entry < dictionary.size(); entry++) {
                size += Integer.BYTES + dictionary.entries().lengths()[entry];
            }
        }
        ByteBuffer header = ByteBuffer.allocate(size).putInt(page.rowCount()).putInt(page.columnCount());
        for (int column = 0; column < page.columnCount(); column++) {
            ColumnShape shape = page.column(column).shape();
            header.put((byte) shape.form().name().charAt(0)).put((byte) (shape.nullable() ? 1 : 0));
            header.putLong(shape.min()).putLong(shape.max()).putLong(shape.textBytes());
            write(shape.dictionary(), header);
        }
        return header.array();
    }

    private static void write(@Nullable Dictionary dictionary, ByteBuffer header) {
        header.putInt(dictionary == null ? 0 : dictionary.size());
        for (int entry = 0; dictionary != null && entry < dictionary.size(); entry++) {
            BytesVector entries = dictionary.entries();
            header.putInt(entries.lengths()[entry]);
            header.put(entries.data(), entries.starts()[entry], entries.lengths()[entry]);
        }
    }

    /// Copies a page into the account's memory.
    public static Page read(byte[] header, MemorySegment data, MemoryAccount account) {
        try {
            ByteBuffer input = ByteBuffer.wrap(header);
            int rows = input.getInt();
            List<ColumnShape> shapes = new ArrayList<>();
            long size = 0;
            for (int columns = input.getInt(); columns > 0; columns--) {
                Form form = formOf(input.get());
                boolean nullable = input.get() != 0;
                shapes.add(new ColumnShape(
                        form, input.getLong(), input.getLong(), nullable, input.getLong(), readDictionary(input)));
                size += shapes.getLast().sizeInBytes(rows);
            }
            if (size != data.byteSize()) {
                throw damaged();
            }
            Page page = new Page(shapes, rows, account);
            page.memory().copyFrom(data);
            return page;
        } catch (BufferUnderflowException | IndexOutOfBoundsException malformed) {
            throw damaged();
        }
    }

    private static Form formOf(byte initial) {
        for (Form form : Form.values()) {
            if (form.name().charAt(0) == initial) {
                return form;
            }
        }
        throw damaged();
    }

    private static @Nullable Dictionary readDictionary(ByteBuffer input) {
        int size = input.getInt();
        if (size == 0) {
            return null;
        }
        BytesVector entries = new VectorBuffer().bytes(size);
        for (int entry = 0; entry < size; entry++) {
            int length = input.getInt();
            entries.set(entry, input.array(), input.arrayOffset() + input.position(), length);
            input.position(input.position() + length);
        }
        return new Dictionary(entries, size);
    }

    private static SkeinException damaged() {
        return new SkeinException(ErrorCode.IO, "A page of intermediate rows is damaged");
    }
}
