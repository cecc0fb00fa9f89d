package dev.skein.cluster.wire;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageFormat;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// A block of one of a session's tables, which only the coordinator holds, on its way to a worker. It is the body of
/// the action [Message#SUPPLY]: the lengths of the message and of the page's header, those two, and the page's memory.
public final class TablePage {
    private final Message.Supply supply;
    private final byte[] header;
    private final MemorySegment data;

    private TablePage(Message.Supply supply, byte[] header, MemorySegment data) {
        this.supply = supply;
        this.header = header;
        this.data = data;
    }

    /// Without a page, it says that the run has all its tables.
    public static byte[] encode(Message.Supply supply, @Nullable Page page) {
        byte[] message = Frame.encode(supply);
        byte[] header = page == null ? new byte[0] : PageFormat.header(page);
        int data = page == null ? 0 : Math.toIntExact(page.sizeInBytes());
        ByteBuffer body = ByteBuffer.allocate(2 * Integer.BYTES + message.length + header.length + data)
                .putInt(message.length)
                .putInt(header.length)
                .put(message)
                .put(header);
        if (page != null) {
            MemorySegment.ofBuffer(body).copyFrom(page.memory());
        }
        return body.array();
    }

    public static TablePage decode(byte[] bytes) {
        try {
            ByteBuffer body = ByteBuffer.wrap(bytes);
            int messageLength = body.getInt();
            int headerLength = body.getInt();
            if (messageLength < 0 || headerLength < 0 || (long) messageLength + headerLength > body.remaining()) {
                throw Frame.malformed(null);
            }
            byte[] message = new byte[messageLength];
            byte[] header = new byte[headerLength];
            body.get(message).get(header);
            return new TablePage(Frame.decode(message, Message.Supply.class), header, MemorySegment.ofBuffer(body));
        } catch (BufferUnderflowException failure) {
            throw Frame.malformed(failure);
        }
    }

    public Message.Supply supply() {
        return supply;
    }

    /// Null for the message that ends the supply.
    public @Nullable Page read(MemoryAccount account) {
        return header.length == 0 ? null : PageFormat.read(header, data, account);
    }
}
