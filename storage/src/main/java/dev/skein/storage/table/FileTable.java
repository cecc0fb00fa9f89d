package dev.skein.storage.table;

import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.storage.RowBlock;
import dev.skein.storage.Table;
import dev.skein.storage.statistics.TableStatistics;
import java.util.ArrayList;
import java.util.List;

/// A table of certain versions of certain files.
record FileTable(TableSpec spec, long rowCount, List<RowBlock> blocks, TableStatistics estimates) implements Table {
    static FileTable of(String name, List<CachedFile> files, MemoryBudget budget) {
        MergedSchema schema = new MergedSchema(files);
        List<Field> columns = schema.columns();
        List<RowBlock> found = new ArrayList<>();
        for (CachedFile file : files) {
            int[] fileColumns = schema.columnsOf(file);
            for (int block = 0; block < file.file().slices().size(); block++) {
                found.add(new FileBlock(file, block, columns, fileColumns));
            }
        }
        List<RowBlock> blocks = List.copyOf(found);
        long rowCount = blocks.stream().mapToLong(RowBlock::rowCount).sum();
        List<TableSpec.FileVersion> versions =
                files.stream().map(file -> file.file().identity().version()).toList();
        TableStatistics estimates = new TableStatistics(columns, blocks, rowCount, budget);
        return new FileTable(new TableSpec(name, columns, versions), rowCount, blocks, estimates);
    }

    FileTable named(String name) {
        return new FileTable(new TableSpec(name, spec.columns(), spec.files()), rowCount, blocks, estimates);
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return estimates.statistics(column);
    }

    @Override
    public Batch sample() {
        return estimates.sample();
    }
}
