package dev.skein.storage.parquet.write;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/// A hidden file beside its target, which takes the target's name in one step once it is complete.
final class PendingFile {
    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private long size;

    PendingFile(Path target) throws IOException {
        this.target = target;
        this.temporary = target.resolveSibling(
                ".skein-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        this.channel = FileChannel.open(temporary, CREATE_NEW, WRITE);
    }

    long size() {
        return size;
    }

    void write(byte[] bytes, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
        while (buffer.hasRemaining()) {
            size += channel.write(buffer);
        }
    }

    void commit() throws IOException {
        channel.force(false);
        channel.close();
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    }

    void discard() throws IOException {
        try (channel) {
            Files.deleteIfExists(temporary);
        }
    }
}
