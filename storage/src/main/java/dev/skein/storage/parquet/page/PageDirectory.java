package dev.skein.storage.parquet.page;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.SkeinException;
import dev.skein.storage.file.OpenFile;
import dev.skein.storage.parquet.encoding.FormatException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/// The pages of one column chunk. The data pages are not empty, and hold the row group's rows exactly.
public record PageDirectory(@Nullable Page dictionary, List<Page> pages) {
    static final String DAMAGED = "a page header is damaged";
    private static final int LONGEST_FIELD = 16 << 20;

    /// Walks the headers, and reads no page's body.
    public static PageDirectory read(OpenFile file, long start, int rows) {
        HeaderStream stream = new HeaderStream(file, start);
        Page dictionary = null;
        List<Page> pages = new ArrayList<>();
        for (int row = 0; row < rows; ) {
            PageHeader header = readHeader(stream);
            long body = stream.position;
            int length = header.getCompressed_page_size();
            require(length >= 0 && length <= file.identity().size() - body, "a page lies outside the file");
            stream.position += length;
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                require(dictionary == null && row == 0, "a dictionary page is out of place");
                dictionary = Page.of(header, body, 0);
            } else if (header.getType() != PageType.INDEX_PAGE) {
                Page page = Page.of(header, body, row);
                require(page.count() <= rows - row, "its pages hold more rows than its row group");
                if (page.count() > 0) {
                    pages.add(page);
                }
                row = page.endRow();
            }
        }
        return new PageDirectory(dictionary, List.copyOf(pages));
    }

    /// The index of the page that holds a row of the row group.
    public int find(int row) {
        int low = 0;
        int high = pages.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (pages.get(middle).endRow() <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static PageHeader readHeader(HeaderStream stream) {
        try {
            // The format's own helper would allocate up to 100 MB for a damaged length.
            PageHeader header = new PageHeader();
            header.read(new TCompactProtocol(new TIOStreamTransport(stream), LONGEST_FIELD, LONGEST_FIELD));
            return header;
        } catch (SkeinException unreadable) {
            throw unreadable;
        } catch (TException | RuntimeException | StackOverflowError _) {
            throw new FormatException(DAMAGED);
        }
    }

    /// A file's bytes through a small window, because a header does not tell its own length.
    private static final class HeaderStream extends InputStream {
        private static final int WINDOW = 512;

        private final OpenFile file;
        private long position;
        private byte[] window = {};
        private long windowStart;

        HeaderStream(OpenFile file, long position) {
            this.file = file;
            this.position = position;
        }

        @Override
        public int read() {
            return available() == 0 ? -1 : window[(int) (position++ - windowStart)] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = Math.min(length, available());
            System.arraycopy(window, (int) (position - windowStart), target, offset, count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public int available() {
            if (position >= windowStart + window.length) {
                window = file.read(
                        position, (int) Math.min(WINDOW, file.identity().size() - position));
                windowStart = position;
            }
            return (int) (windowStart + window.length - position);
        }
    }
}
