package dev.skein.coordinator.files;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which files statements may read. Thread-safe.
public final class FileAccess {
    /// Whatever the operating system allows the process.
    public static final FileAccess USER = new FileAccess(null);

    private final @Nullable List<Path> roots;

    private FileAccess(@Nullable List<Path> roots) {
        this.roots = roots;
    }

    /// Only the given files, and what lies under the given folders.
    public static FileAccess under(List<Path> roots) {
        return new FileAccess(roots.stream().map(Path::toAbsolutePath).toList());
    }

    /// Returns the path to read in place of `path`. Under a restriction it holds no links, and the refusal is the same
    /// whether or not anything exists at a forbidden place.
    Path check(Path path) {
        if (roots == null) {
            return path;
        }
        Path real = resolve(path.toAbsolutePath().normalize());
        // A root is resolved every time, so that it may be a link which is switched to newer data.
        if (roots.stream().noneMatch(root -> real.startsWith(resolve(root)))) {
            throw new SkeinException(
                    ErrorCode.NOT_ALLOWED,
                    "This server may not read \"%s\". It reads only what --data and --allow-read name".formatted(path));
        }
        return real;
    }

    /// Fails unless a worker may read a file that a plan names. The path is opened as it is, where `..` after a link
    /// would lead elsewhere than to the place that was checked, so it must be in its simplest form.
    public void checkForWorker(String file) {
        Path path = Path.of(file);
        try {
            check(path);
            if (roots == null || path.equals(path.normalize())) {
                return;
            }
        } catch (SkeinException refused) {
            if (refused.code() != ErrorCode.NOT_ALLOWED) {
                throw refused;
            }
        }
        throw new SkeinException(
                ErrorCode.NOT_ALLOWED,
                "A worker may not read \"%s\". It reads only what its own --data and --allow-read name"
                        .formatted(file));
    }

    /// Follows the links in the longest part of `path` that exists.
    private static Path resolve(Path path) {
        Path existing = path;
        List<Path> missing = new ArrayList<>();
        while (existing.getParent() != null && !Files.exists(existing)) {
            missing.add(existing.getFileName());
            existing = existing.getParent();
        }
        try {
            return missing.reversed().stream().reduce(existing.toRealPath(), Path::resolve);
        } catch (IOException failure) {
            throw unreadable(path, failure);
        }
    }

    /// The IO error for a file or folder that could not be read.
    public static SkeinException unreadable(Path path, IOException failure) {
        String reason = switch (failure) {
            case NoSuchFileException _ -> "it does not exist";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> String.valueOf(failure.getMessage());
        };
        return new SkeinException(ErrorCode.IO, "Cannot read \"%s\": %s".formatted(path, reason), failure);
    }
}
