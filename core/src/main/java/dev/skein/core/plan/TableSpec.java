package dev.skein.core.plan;

import dev.skein.core.type.Field;
import java.util.List;

/// A table as one query sees it: its columns, and the exact version of each of its files.
public record TableSpec(String name, List<Field> columns, List<FileVersion> files) {
    /// `version` differs whenever the file has been changed or replaced.
    public record FileVersion(String path, long size, String version) {}
}
