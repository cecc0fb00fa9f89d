package dev.skein.coordinator.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/// Turns paths, globs and folders into lists of Parquet files for one statement. Every folder that it lists and every
/// file that it returns has passed the [FileAccess].
public final class FileFinder {
    static final String PARQUET = ".parquet";

    private static final int MAX_PATH_LENGTH = 4096;
    private static final int MAX_STARS_IN_NAME = 6;
    private static final Pattern URL = Pattern.compile("^[a-zA-Z][a-zA-Z0-9+.-]*://");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");
    private static final Pattern TEXT_FILE = Pattern.compile("(?i)\\.(csv|tsv|json|jsonl|ndjson)(\\.gz|\\.zst)?$");

    private final FileAccess access;
    private final Cancellation cancellation;

    public FileFinder(FileAccess access, Cancellation cancellation) {
        this.access = access;
        this.cancellation = cancellation;
    }

    /// The files that a path or a glob (`*`, `?`, `[a-z]`, and `**` for any depth of folders) names, sorted.
    public List<Path> find(String reference) {
        if (URL.matcher(reference).find()) {
            throw unsupported("Only local files can be read, not \"%s\"".formatted(reference));
        }
        if (reference.length() > MAX_PATH_LENGTH) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A path may have at most 4,096 characters");
        }
        if (reference.isEmpty() || reference.indexOf('\0') >= 0) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "A path cannot be empty or hold a NUL character");
        }
        Path path = Path.of(reference);
        int fixed = 0;
        while (fixed < path.getNameCount()
                && !WILDCARD.matcher(path.getName(fixed).toString()).find()) {
            fixed++;
        }
        if (fixed == path.getNameCount()) {
            return tableAt(path);
        }
        Path base = path.isAbsolute() ? Path.of("/") : Path.of("");
        base = fixed == 0 ? base : base.resolve(path.subpath(0, fixed));
        SortedSet<Path> files = new TreeSet<>();
        expand(base, path, fixed, files);
        if (files.isEmpty() && Files.exists(access.check(path))) {
            return tableAt(path);
        }
        return checked(base, files, "No file matches \"%s\"".formatted(reference));
    }

    /// One file, or every Parquet file under a folder but those that writers hide behind `.` or `_`.
    List<Path> tableAt(Path path) {
        Path allowed = access.check(path);
        if (!Files.isDirectory(allowed)) {
            return List.of(requireParquet(path, allowed));
        }
        SortedSet<Path> files = new TreeSet<>();
        collect(path, files);
        return checked(path, files, "The folder \"%s\" holds no .parquet file".formatted(path));
    }

    List<Path> list(Path folder) {
        cancellation.check();
        Path allowed = access.check(folder);
        if (!Files.isDirectory(allowed)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(allowed)) {
            return entries.map(entry -> folder.resolve(entry.getFileName())).toList();
        } catch (IOException failure) {
            throw FileAccess.unreadable(folder, failure);
        } catch (UncheckedIOException failure) {
            throw FileAccess.unreadable(folder, new IOException(failure.getMessage(), failure));
        }
    }

    static boolean isHidden(Path path) {
        return name(path).startsWith(".") || name(path).startsWith("_");
    }

    static boolean hasParquetName(Path path) {
        return name(path).toLowerCase(Locale.ROOT).endsWith(PARQUET);
    }

    static boolean hasTextName(Path path) {
        return TEXT_FILE.matcher(name(path)).find();
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private void collect(Path folder, SortedSet<Path> files) {
        for (Path entry : list(folder)) {
            if (isHidden(entry)) {
                continue;
            }
            if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                collect(entry, files);
            } else if (Files.isDirectory(entry)) {
                throw unsupported("The table folder holds a link to a folder, \"%s\". Name its files with a glob"
                        .formatted(entry));
            } else if (hasParquetName(entry)) {
                files.add(entry);
            }
        }
    }

    /// Matches the names of `pattern`, from number `position` on, below `at`.
    private void expand(Path at, Path pattern, int position, SortedSet<Path> files) {
        if (position == pattern.getNameCount()) {
            if (Files.isRegularFile(access.check(at))) {
                files.add(at);
            }
            return;
        }
        String part = pattern.getName(position).toString();
        if (part.equals("**")) {
            boolean isLast = position == pattern.getNameCount() - 1;
            expand(at, pattern, position + 1, files);
            for (Path entry : list(at)) {
                // Links are not followed here, since they may form a cycle.
                if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                    expand(entry, pattern, position, files);
                } else if (isLast) {
                    expand(entry, pattern, position + 1, files);
                }
            }
        } else if (WILDCARD.matcher(part).find()) {
            PathMatcher matcher = matcher(part);
            for (Path entry : list(at)) {
                if (matcher.matches(entry.getFileName())) {
                    expand(entry, pattern, position + 1, files);
                }
            }
        } else {
            expand(at.resolve(part), pattern, position + 1, files);
        }
    }

    private static PathMatcher matcher(String part) {
        // The JDK matches by backtracking, whose cost grows with the power of the number of stars.
        if (part.chars().filter(character -> character == '*').count() > MAX_STARS_IN_NAME) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "One name in a glob may have at most 6 stars");
        }
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + part.replaceAll("[{}\\\\]", "\\\\$0"));
        } catch (PatternSyntaxException _) {
            return name -> name.toString().equals(part);
        }
    }

    private List<Path> checked(Path base, SortedSet<Path> files, String ifNone) {
        if (files.isEmpty()) {
            throw new SkeinException(ErrorCode.IO, ifNone);
        }
        int baseNames = base.toString().isEmpty() ? 0 : base.getNameCount();
        for (Path file : files) {
            for (int i = baseNames; i < file.getNameCount() - 1; i++) {
                // Reading on would silently drop the column that the folder's name holds.
                if (file.getName(i).toString().indexOf('=') > 0) {
                    throw unsupported("Hive partitions such as \"%s\" are not supported. Name one partition's files"
                            .formatted(file.getName(i)));
                }
            }
        }
        return files.stream()
                .map(file -> requireParquet(file, access.check(file)))
                .toList();
    }

    private static Path requireParquet(Path named, Path allowed) {
        if (hasTextName(named)) {
            throw unsupported(
                    "CSV and JSON files such as \"%s\" cannot be read. Convert them to Parquet".formatted(named));
        }
        if (!Files.isRegularFile(allowed)) {
            String reason = Files.exists(allowed) ? "it is not a regular file" : "it does not exist";
            throw new SkeinException(ErrorCode.IO, "Cannot read \"%s\": %s".formatted(named, reason));
        }
        return allowed;
    }

    private static SkeinException unsupported(String message) {
        return new SkeinException(ErrorCode.UNSUPPORTED, message);
    }
}
