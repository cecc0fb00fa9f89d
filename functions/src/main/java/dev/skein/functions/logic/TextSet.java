package dev.skein.functions.logic;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.text.Utf8;
import java.util.List;

/// A fixed set of byte strings.
public final class TextSet {
    private final BytesVector members;

    /// 1 more than an index into the members, or 0.
    private final int[] slots;

    /// The members' lengths modulo 64, which spare most other values from being hashed.
    private final long lengths;

    TextSet(List<Value> values) {
        members = (BytesVector) new VectorBuffer().of(Layout.BYTES, values);
        slots = new int[LongSet.capacity(values.size())];
        long seen = 0;
        for (int i = 0; i < values.size(); i++) {
            slots[probe(members.data(), members.starts()[i], members.lengths()[i])] = i + 1;
            seen |= 1L << members.lengths()[i];
        }
        lengths = seen;
    }

    boolean contains(byte[] text, int start, int length) {
        return ((lengths >>> length) & 1) != 0 && slots[probe(text, start, length)] != 0;
    }

    private int probe(byte[] text, int start, int length) {
        long hash = length;
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            hash = LongSet.mix(hash, Utf8.word(text, start + at));
        }
        int mask = slots.length - 1;
        int slot = (int) LongSet.mix(LongSet.mix(hash, Utf8.tail(text, start + at, length - at)), 0) & mask;
        while (slots[slot] != 0 && !isMember(slots[slot] - 1, text, start, length)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean isMember(int member, byte[] text, int start, int length) {
        return members.lengths()[member] == length
                && Utf8.same(text, start, members.data(), members.starts()[member], length);
    }
}
