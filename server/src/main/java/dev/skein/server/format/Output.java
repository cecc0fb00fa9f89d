package dev.skein.server.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/// Gathers small writes into pieces of [ResultFormat#HELD_BYTES], without the locks of the JDK's buffered streams.
final class Output extends OutputStream {
    private final OutputStream target;
    private final byte[] buffer = new byte[ResultFormat.HELD_BYTES];
    private int used;

    Output(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
        if (used == buffer.length) {
            drain();
        }
        buffer[used++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int from = offset;
        int remaining = length;
        while (remaining > buffer.length - used) {
            int room = buffer.length - used;
            System.arraycopy(bytes, from, buffer, used, room);
            used += room;
            from += room;
            remaining -= room;
            drain();
        }
        System.arraycopy(bytes, from, buffer, used, remaining);
        used += remaining;
    }

    void write(String text) throws IOException {
        write(text.getBytes(UTF_8));
    }

    void drain() throws IOException {
        target.write(buffer, 0, used);
        used = 0;
    }
}
