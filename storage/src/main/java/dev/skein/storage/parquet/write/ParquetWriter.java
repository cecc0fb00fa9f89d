package dev.skein.storage.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.storage.file.FileErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/// Writes one Parquet file, which appears under its name, replacing any other, only when [#close] succeeds. A failure
/// gives the file up. For one thread.
public final class ParquetWriter implements AutoCloseable {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    /// With a last batch on top, a row group is still one block for the reader.
    private static final int GROUP_ROWS = 122_880;
    private static final long GROUP_BYTES = 48 << 20;

    private interface Step {
        void run() throws IOException;
    }

    private final Path path;
    private final List<ColumnWriter> columns;
    private final PendingFile file;
    private final List<RowGroup> groups = new ArrayList<>();
    private int bufferedRows;
    private boolean open = true;

    private ParquetWriter(Path path, List<ColumnWriter> columns, PendingFile file) {
        this.path = path;
        this.columns = columns;
        this.file = file;
    }

    public static ParquetWriter create(Path path, List<Field> columns) {
        if (columns.isEmpty()) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "Cannot write " + path + ": there are no columns");
        }
        List<ColumnWriter> writers = columns.stream().map(ColumnWriter::new).toList();
        try {
            ParquetWriter writer = new ParquetWriter(path, writers, new PendingFile(path));
            writer.attempt(() -> writer.file.write(MAGIC, MAGIC.length));
            return writer;
        } catch (IOException failure) {
            throw FileErrors.unwritable(path, failure);
        }
    }

    public void write(Batch batch) {
        if (!open) {
            throw new IllegalStateException("The writer of " + path + " is closed");
        }
        attempt(() -> {
            long bufferedBytes = 0;
            for (int column = 0; column < columns.size(); column++) {
                columns.get(column).add(batch.column(column), batch.rowCount());
                bufferedBytes += columns.get(column).bufferedBytes();
            }
            bufferedRows += batch.rowCount();
            if (bufferedRows >= GROUP_ROWS || bufferedBytes >= GROUP_BYTES) {
                flushGroup();
            }
        });
    }

    /// Gives the file up. A caller whose source of rows has failed calls this before [#close].
    public void abort() {
        if (open) {
            open = false;
            try {
                file.discard();
            } catch (IOException failure) {
                throw FileErrors.unwritable(path, failure);
            }
        }
    }

    @Override
    public void close() {
        if (open) {
            attempt(() -> {
                flushGroup();
                writeFooter();
                file.commit();
            });
            open = false;
        }
    }

    private void attempt(Step step) {
        boolean succeeded = false;
        try {
            step.run();
            succeeded = true;
        } catch (IOException failure) {
            throw FileErrors.unwritable(path, failure);
        } finally {
            if (!succeeded) {
                abort();
            }
        }
    }

    private void flushGroup() throws IOException {
        if (bufferedRows == 0) {
            return;
        }
        List<ColumnChunk> chunks = new ArrayList<>();
        long bytes = 0;
        for (ColumnWriter column : columns) {
            ColumnMetaData chunk = column.flush(file);
            chunks.add(new ColumnChunk(0).setMeta_data(chunk));
            bytes += chunk.getTotal_uncompressed_size();
        }
        groups.add(new RowGroup(chunks, bytes, bufferedRows));
        bufferedRows = 0;
    }

    private void writeFooter() throws IOException {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.add(column.element()));
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData metadata = new FileMetaData(1, schema, rows, groups)
                .setCreated_by("Skein")
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, encoded);
        ByteSink tail = new ByteSink();
        tail.put(encoded.toByteArray(), 0, encoded.size());
        tail.put(encoded.size(), Integer.BYTES);
        tail.put(MAGIC, 0, MAGIC.length);
        file.write(tail.array(), tail.size());
    }
}
