package dev.skein.core.plan;

import dev.skein.core.type.Field;
import java.util.List;

/// A table as one query sees it: its columns, and the exact version of each of its files.
///
/// @param held identifies the version of a table that is held in memory and has no files; else it is empty
public record TableSpec(String name, List<Field> columns, List<FileVersion> files, String held) {
    public TableSpec(String name, List<Field> columns, List<FileVersion> files) {
        this(name, columns, files, "");
    }

    public boolean isInMemory() {
        return !held.isEmpty();
    }

    /// `version` differs whenever the file has been changed or replaced.
    public record FileVersion(String path, long size, String version) {}
}
