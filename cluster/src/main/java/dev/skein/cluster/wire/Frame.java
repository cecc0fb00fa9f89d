package dev.skein.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.TaskGraphJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// A message as bytes: the length of its JSON in four bytes, that JSON, and then any text that is attached.
public record Frame(Message message, String attachment) {
    /// Raised whenever a message, a parcel or the layout of a page changes.
    private static final int FORMAT = 2;

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .registerSubtypes(Message.class.getPermittedSubclasses())
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    /// All that two nodes must agree on.
    public static String version(String release) {
        return "%s (protocol %d.%d)".formatted(release, FORMAT, TaskGraphJson.VERSION);
    }

    public static byte[] encode(Message message) {
        return new Frame(message, "").encode();
    }

    public byte[] encode() {
        try {
            byte[] json = MAPPER.writeValueAsBytes(message);
            byte[] text = attachment.getBytes(UTF_8);
            return ByteBuffer.allocate(Integer.BYTES + json.length + text.length)
                    .putInt(json.length)
                    .put(json)
                    .put(text)
                    .array();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public static Frame decode(byte[] bytes) {
        int length = bytes.length < Integer.BYTES ? -1 : ByteBuffer.wrap(bytes).getInt();
        if (length < 0 || length > bytes.length - Integer.BYTES) {
            throw malformed(null);
        }
        try {
            Message message = MAPPER.readValue(bytes, Integer.BYTES, length, Message.class);
            if (message == null) {
                throw malformed(null);
            }
            int end = Integer.BYTES + length;
            return new Frame(message, new String(bytes, end, bytes.length - end, UTF_8));
        } catch (IOException failure) {
            throw malformed(failure);
        }
    }

    /// Fails unless the bytes hold a message of the given kind.
    public static <M extends Message> M decode(byte[] bytes, Class<M> kind) {
        Message message = decode(bytes).message;
        if (!kind.isInstance(message)) {
            throw malformed(null);
        }
        return kind.cast(message);
    }

    public static SkeinException malformed(@Nullable Throwable cause) {
        return new SkeinException(ErrorCode.INVALID_INPUT, "A message between nodes is malformed", cause);
    }
}
