package dev.skein.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/// Where a table is made, so that its file appears in the data folder only once it is complete.
final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Path scratch;

    Scratch(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.scratch = Files.createTempDirectory(folder, ".generating");
    }

    static Path tableFile(Path folder, String table) {
        return folder.resolve(table + ".parquet");
    }

    Path file(String name) {
        return scratch.resolve(name);
    }

    void publish(Path file, String table) throws IOException {
        Files.move(file, tableFile(folder, table), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(scratch)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
