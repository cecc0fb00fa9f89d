package dev.skein.storage.parquet.encoding;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.storage.file.FileIdentity;
import org.jspecify.annotations.Nullable;

/// A fault in a file's content, found by code that does not know which file it is reading.
public final class FormatException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    /// The file is damaged.
    public FormatException(String problem) {
        this(ErrorCode.IO, problem);
    }

    public FormatException(ErrorCode code, String problem) {
        super(problem);
        this.code = code;
    }

    public static void require(boolean condition, String problem) {
        if (!condition) {
            throw new FormatException(problem);
        }
    }

    /// A field of a footer or page header that must be there.
    public static <T> T required(@Nullable T field) {
        if (field == null) {
            throw new FormatException("its metadata is incomplete");
        }
        return field;
    }

    /// The error to report, where `part` is what was being read. A file that is being replaced looks damaged, and is
    /// reported as changed.
    public SkeinException in(FileIdentity file, String part) {
        file.requireCurrent();
        return new SkeinException(code, "Cannot read %s of %s: %s".formatted(part, file.path(), getMessage()), this);
    }
}
