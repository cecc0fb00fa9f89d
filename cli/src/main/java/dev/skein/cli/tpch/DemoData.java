package dev.skein.cli.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.parquet.write.ParquetWriter;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.StreamSupport;

/// Writes the TPC-H tables with Skein's own writer. The comments are drawn from a small pool of text in place of
/// dbgen's 300 MB, so they differ from the standard data; every other column is the same.
public final class DemoData {
    private static final int TEXT_POOL_BYTES = 1 << 20;

    private DemoData() {}

    /// Makes each `NAME.parquet` that `folder` lacks.
    public static void generate(double scale, Path folder) {
        Distributions words = Distributions.getDefaultDistributions();
        TextPool pool = new TextPool(TEXT_POOL_BYTES, words);
        Supplier<TextPool> text = () -> pool;
        write(folder, TpchTable.REGION, new RegionGenerator(words, text));
        write(folder, TpchTable.NATION, new NationGenerator(words, text));
        write(folder, TpchTable.SUPPLIER, new SupplierGenerator(scale, 1, 1, words, text));
        write(folder, TpchTable.CUSTOMER, new CustomerGenerator(scale, 1, 1, words, text));
        write(folder, TpchTable.PART, new PartGenerator(scale, 1, 1, words, text));
        write(folder, TpchTable.PART_SUPPLIER, new PartSupplierGenerator(scale, 1, 1, text));
        write(folder, TpchTable.ORDERS, new OrderGenerator(scale, 1, 1, words, text));
        write(folder, TpchTable.LINE_ITEM, new LineItemGenerator(scale, 1, 1, words, text));
    }

    private static <E extends TpchEntity> void write(Path folder, TpchTable<E> table, Iterable<E> rows) {
        Path file = folder.resolve(table.getTableName() + ".parquet");
        if (Files.exists(file)) {
            return;
        }
        List<Field> fields = TpchSchema.fields(table);
        VectorBuffer[] buffers = VectorBuffer.array(fields.size());
        Vector[] vectors = new Vector[fields.size()];
        try (ParquetWriter writer = ParquetWriter.create(file, fields)) {
            try {
                StreamSupport.stream(rows.spliterator(), false)
                        .gather(Gatherers.windowFixed(Batch.MAX_ROWS))
                        .forEach(page -> {
                            for (int i = 0; i < vectors.length; i++) {
                                vectors[i] = fill(
                                        table.getColumns().get(i), fields.get(i).type(), page, buffers[i]);
                            }
                            writer.write(Batch.of(page.size(), vectors));
                        });
            } catch (RuntimeException | Error failure) {
                writer.abort();
                throw failure;
            }
        }
    }

    private static <E extends TpchEntity> Vector fill(
            TpchColumn<E> column, Type type, List<E> rows, VectorBuffer into) {
        if (type.equals(Type.VARCHAR)) {
            BytesVector vector = into.bytes(rows.size());
            for (int row = 0; row < rows.size(); row++) {
                byte[] text = column.getString(rows.get(row)).getBytes(UTF_8);
                vector.set(row, text, 0, text.length);
            }
            return vector;
        }
        LongVector vector = into.longs(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            vector.values()[row] = TpchSchema.number(column, rows.get(row));
        }
        return vector;
    }
}
