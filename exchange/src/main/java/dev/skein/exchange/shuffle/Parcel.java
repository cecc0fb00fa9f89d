package dev.skein.exchange.shuffle;

import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageFormat;
import java.lang.foreign.MemorySegment;

/// One message between two workers of a query, or from a worker to the coordinator. `data` is valid only as long as
/// whoever hands the parcel over says.
///
/// @param channel a stage's id for its rows, `-1 - id` for its sample, or a scan's id for the kinds that move shards
@SuppressWarnings("ArrayRecordComponent")
public record Parcel(Kind kind, int channel, long partition, byte[] header, MemorySegment data) {
    public enum Kind {
        /// A page: its columns' shapes in the header, and its memory as the data.
        PAGE,
        /// The sender has no more pages for this channel.
        END,
        /// The sender has started all its shards of a scan, and would take more.
        ASK,
        /// The answer: the numbers of the shards that the sender gives up, in the header. There may be none.
        GRANT
    }

    /// Valid while the page is open.
    public static Parcel of(int channel, long partition, Page page) {
        return new Parcel(Kind.PAGE, channel, partition, PageFormat.header(page), page.memory());
    }

    static Parcel control(Kind kind, int channel, byte[] header) {
        return new Parcel(kind, channel, 0, header, MemorySegment.NULL);
    }

    public long sizeInBytes() {
        return header.length + data.byteSize();
    }
}
