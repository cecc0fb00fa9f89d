package dev.skein.server.format;

import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.arrow.ArrowEncoder;
import dev.skein.exchange.arrow.ArrowTypes;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/// Arrow's IPC stream format.
final class ArrowWriter implements RowWriter {
    private final BufferAllocator allocator = new RootAllocator();
    private final ArrowEncoder encoder;
    private final WriteChannel channel;

    private ArrowWriter(List<Field> columns, WriteChannel channel) {
        this.encoder = new ArrowEncoder(columns.stream().map(Field::type).toList(), allocator);
        this.channel = channel;
    }

    static RowWriter open(List<Field> columns, Output output) throws IOException {
        WriteChannel channel = new WriteChannel(Channels.newChannel(output));
        MessageSerializer.serialize(channel, ArrowTypes.schema(columns));
        return new ArrowWriter(columns, channel);
    }

    @Override
    public void write(Batch batch) throws IOException {
        try (ArrowRecordBatch encoded = encoder.encode(batch)) {
            MessageSerializer.serialize(channel, encoded);
        }
    }

    @Override
    public void finish() throws IOException {
        ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT);
    }

    @Override
    public void close() {
        allocator.close();
    }
}
