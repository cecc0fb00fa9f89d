package dev.skein.cluster.wire;

import dev.skein.core.memory.Memory;
import dev.skein.exchange.shuffle.Parcel;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// An Arrow record batch whose rows are parcels. A page is one binary value, so it travels narrowed and coded.
record ParcelColumns(
        TinyIntVector kind,
        IntVector channel,
        IntVector attempt,
        BigIntVector sequence,
        BigIntVector partition,
        VarBinaryVector header,
        VarBinaryVector data) {

    static final Schema SCHEMA = new Schema(List.of(
            Field.notNullable("kind", MinorType.TINYINT.getType()),
            Field.notNullable("channel", MinorType.INT.getType()),
            Field.notNullable("attempt", MinorType.INT.getType()),
            Field.notNullable("sequence", MinorType.BIGINT.getType()),
            Field.notNullable("partition", MinorType.BIGINT.getType()),
            Field.notNullable("header", MinorType.VARBINARY.getType()),
            Field.notNullable("data", MinorType.VARBINARY.getType())));

    private static final List<Parcel.Kind> KINDS =
            List.of(Parcel.Kind.PAGE, Parcel.Kind.END, Parcel.Kind.ASK, Parcel.Kind.GRANT);

    static ParcelColumns of(VectorSchemaRoot root) {
        if (!root.getSchema().equals(SCHEMA)) {
            throw Frame.malformed(null);
        }
        return new ParcelColumns(
                (TinyIntVector) root.getVector(0),
                (IntVector) root.getVector(1),
                (IntVector) root.getVector(2),
                (BigIntVector) root.getVector(3),
                (BigIntVector) root.getVector(4),
                (VarBinaryVector) root.getVector(5),
                (VarBinaryVector) root.getVector(6));
    }

    void write(int row, Parcel parcel, int attemptNumber, long sequenceNumber) {
        kind.setSafe(row, KINDS.indexOf(parcel.kind()));
        channel.setSafe(row, parcel.channel());
        attempt.setSafe(row, attemptNumber);
        sequence.setSafe(row, sequenceNumber);
        partition.setSafe(row, parcel.partition());
        header.setSafe(row, parcel.header());
        data.setValueLengthSafe(row, Math.toIntExact(parcel.data().byteSize()));
        data.setIndexDefined(row);
        dataOf(row).copyFrom(parcel.data());
    }

    /// Its data lies in the batch.
    Parcel read(int row) {
        int code = kind.get(row);
        if (code < 0 || code >= KINDS.size()) {
            throw Frame.malformed(null);
        }
        return new Parcel(KINDS.get(code), channel.get(row), partition.get(row), header.get(row), dataOf(row));
    }

    private MemorySegment dataOf(int row) {
        ArrowBuf all = data.getDataBuffer();
        int start = data.getStartOffset(row);
        return Memory.segment(all.memoryAddress(), all.capacity()).asSlice(start, data.getEndOffset(row) - start);
    }
}
