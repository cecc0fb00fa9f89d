package dev.skein.storage.file;

import dev.skein.core.memory.Memory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/// Positional reads for one thread. A mapping would be no faster, and would crash the process if the file shrank.
/// What was read belongs to the expected version only if [FileIdentity#requireCurrent] passes afterwards.
public final class OpenFile implements AutoCloseable {
    private final FileIdentity identity;
    private final FileChannel channel;

    public OpenFile(FileIdentity identity) {
        this.identity = identity;
        try {
            this.channel = FileChannel.open(identity.path());
        } catch (IOException failure) {
            throw FileErrors.unreadable(identity.path(), failure);
        }
    }

    public FileIdentity identity() {
        return identity;
    }

    public void read(long position, long address, int length) {
        fill(Memory.segment(address, length).asByteBuffer(), position);
    }

    public byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        fill(ByteBuffer.wrap(bytes), position);
        return bytes;
    }

    private void fill(ByteBuffer buffer, long position) {
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    identity.requireCurrent();
                    throw FileErrors.unreadable(identity.path(), "it ends too soon");
                }
            }
        } catch (IOException failure) {
            throw FileErrors.unreadable(identity.path(), failure);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException failure) {
            throw FileErrors.unreadable(identity.path(), failure);
        }
    }
}
