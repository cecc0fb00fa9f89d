package dev.skein.functions.aggregate;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;

/// The least, greatest or first byte string of each group.
final class ChosenBytes extends Accumulator {
    private static final int NONE = -1;

    private final Choice choice;
    private final boolean byKey;
    private final VectorBuffer scratch = new VectorBuffer();
    private final VectorBuffer storage = new VectorBuffer();
    private BytesVector heap = storage.bytes(0);
    private long heapUsed;
    private int[] starts = {};
    private int[] lengths = {};
    /// The room at each group's start. It doubles when it is outgrown, which bounds the abandoned bytes.
    private int[] rooms = {};

    /// With `byKey` the values are tuples, which compare by their [keys][OrderKeys].
    ChosenBytes(Choice choice, boolean byKey) {
        this.byKey = byKey;
        this.choice = choice;
    }

    @Override
    public void add(int[] groups, int count, Vector values) {
        BytesVector text = scratch.asBytes(values, count);
        byte[] data = text.data();
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            int start = text.starts()[i];
            int length = text.lengths()[i];
            if (lengths[group] == NONE || (choice != Choice.FIRST && prefers(data, start, length, group))) {
                keep(data, start, length, group);
            }
        }
    }

    private boolean prefers(byte[] data, int start, int length, int group) {
        int kept = starts[group];
        return choice.prefers(
                byKey
                        ? OrderKeys.compare(data, start, heap.data(), kept)
                        : Arrays.compareUnsigned(
                                data, start, start + length, heap.data(), kept, kept + lengths[group]));
    }

    private void keep(byte[] data, int start, int length, int group) {
        if (lengths[group] == NONE || length > rooms[group]) {
            long room = lengths[group] == NONE ? length : Math.max(length, 2L * rooms[group]);
            starts[group] = heap.reserve(room);
            rooms[group] = (int) room;
            heapUsed += room;
        }
        System.arraycopy(data, start, heap.data(), starts[group], length);
        lengths[group] = length;
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        BytesVector result = into.bytes(count);
        result.borrowData(heap.data());
        for (int i = 0; i < count; i++) {
            result.starts()[i] = starts[groups[i]];
            result.lengths()[i] = Math.max(0, lengths[groups[i]]);
        }
        return result;
    }

    @Override
    public long heapBytes() {
        return 12L * groupCount() + heapUsed;
    }

    @Override
    void resize(int capacity) {
        int known = starts.length;
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
        rooms = Arrays.copyOf(rooms, capacity);
        Arrays.fill(lengths, known, capacity, NONE);
    }

    @Override
    void empty(int count) {
        Arrays.fill(lengths, 0, count, NONE);
        heap = storage.bytes(0);
        heapUsed = 0;
    }
}
