package dev.skein.core.plan;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Value;
import java.io.IOException;
import java.util.Base64;

/// Writes a [TaskGraph] as versioned JSON, and reads it back bit for bit. Only the plan records can be named in it.
/// Jackson is loaded with this class, so a process that ships no plan never pays for it.
public final class TaskGraphJson {
    /// Raised whenever a plan record changes.
    public static final int VERSION = 1;

    private static final int MAX_DEPTH = 4_000;
    private static final JsonMapper MAPPER = mapper();

    private record Envelope(int version, TaskGraph graph) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
    private interface Tagged {}

    private TaskGraphJson() {}

    public static String write(TaskGraph graph) {
        try {
            return MAPPER.writeValueAsString(new Envelope(VERSION, graph));
        } catch (JsonProcessingException failure) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "The plan is nested too deeply to be sent", failure);
        }
    }

    public static TaskGraph read(String json) {
        try {
            JsonNode tree = MAPPER.readTree(json);
            int version = tree.path("version").asInt();
            if (version != VERSION) {
                throw new SkeinException(
                        ErrorCode.INVALID_INPUT,
                        "The task graph has format version %d, and this Skein reads version %d"
                                .formatted(version, VERSION));
            }
            return MAPPER.treeToValue(tree, Envelope.class).graph();
        } catch (JsonProcessingException failure) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT, "Malformed task graph: " + failure.getOriginalMessage(), failure);
        }
    }

    private static JsonMapper mapper() {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .build())
                .build();
        SimpleModule module = new SimpleModule()
                .addSerializer(Value.class, new ValueWriter())
                .addDeserializer(Value.class, new ValueReader())
                .setMixInAnnotation(Expr.class, Tagged.class)
                .setMixInAnnotation(PlanNode.class, Tagged.class);
        registerRecords(Expr.class, module);
        registerRecords(PlanNode.class, module);
        return JsonMapper.builder(factory)
                .addModule(module)
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .build();
    }

    private static void registerRecords(Class<?> type, SimpleModule module) {
        if (type.isSealed()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                registerRecords(permitted, module);
            }
        } else {
            module.registerSubtypes(type);
        }
    }

    /// A value is a string, since JSON's numbers cannot hold 128 bits or NaN. A double is written as its bits.
    private static final class ValueWriter extends JsonSerializer<Value> {
        @Override
        public void serialize(Value value, JsonGenerator output, SerializerProvider provider) throws IOException {
            output.writeString(
                    switch (value) {
                        case Value.Null _ -> "null";
                        case Value.Int(long number) -> "int:" + number;
                        case Value.Real(double number) -> "real:" + Double.doubleToRawLongBits(number);
                        case Value.Wide(long high, long low) -> "wide:" + high + ":" + low;
                        case Value.Bytes(byte[] bytes) ->
                            "bytes:" + Base64.getEncoder().encodeToString(bytes);
                    });
        }
    }

    private static final class ValueReader extends JsonDeserializer<Value> {
        @Override
        public Value deserialize(JsonParser input, DeserializationContext context) throws IOException {
            String text = input.getText();
            String[] parts = text.split(":", -1);
            return switch (parts[0] + "/" + parts.length) {
                case "null/1" -> Value.NULL;
                case "int/2" -> new Value.Int(Long.parseLong(parts[1]));
                case "real/2" -> new Value.Real(Double.longBitsToDouble(Long.parseLong(parts[1])));
                case "wide/3" -> Value.wide(Long.parseLong(parts[1]), Long.parseLong(parts[2]));
                case "bytes/2" -> new Value.Bytes(Base64.getDecoder().decode(parts[1]));
                default -> throw context.weirdStringException(text, Value.class, "not a value");
            };
        }
    }
}
