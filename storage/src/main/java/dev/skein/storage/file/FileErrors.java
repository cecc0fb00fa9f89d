package dev.skein.storage.file;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/// IO errors in a user's words. Each names its file.
public final class FileErrors {
    private FileErrors() {}

    public static SkeinException unreadable(Path path, String reason) {
        return new SkeinException(ErrorCode.IO, "Cannot read " + path + ": " + reason);
    }

    static SkeinException unreadable(Path path, IOException failure) {
        return new SkeinException(ErrorCode.IO, "Cannot read " + path + ": " + reason(failure), failure);
    }

    public static SkeinException unwritable(Path path, IOException failure) {
        return new SkeinException(ErrorCode.IO, "Cannot write " + path + ": " + reason(failure), failure);
    }

    public static SkeinException changed(Path path) {
        return new SkeinException(ErrorCode.IO, path + " changed while the query was reading it. Run the query again");
    }

    private static String reason(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> failure.getMessage() == null ? failure.toString() : failure.getMessage();
        };
    }
}
