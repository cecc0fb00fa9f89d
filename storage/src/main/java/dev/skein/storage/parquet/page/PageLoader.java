package dev.skein.storage.parquet.page;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.storage.file.OpenFile;
import dev.skein.storage.parquet.encoding.Codecs;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;

/// Reads a page's body, checks its checksum and that the file is unchanged, and decompresses it.
public final class PageLoader {
    private PageLoader() {}

    /// Returns the page's `size` bytes.
    public static Block load(OpenFile file, CompressionCodec codec, Page page, MemoryAccount account) {
        int plain = 0;
        boolean compressed = codec != CompressionCodec.UNCOMPRESSED;
        if (page.levels() instanceof Page.Separate levels) {
            plain = levels.repetitionBytes() + levels.definitionBytes();
            compressed &= levels.compressed();
        }
        require(
                Codecs.canExpand(compressed ? codec : CompressionCodec.UNCOMPRESSED, page.storedSize(), page.size()),
                "a page has an impossible size");
        Block body = account.allocate(page.size());
        try {
            if (compressed) {
                decompress(file, codec, page, plain, body, account);
            } else {
                read(file, page, body);
            }
            return body;
        } catch (RuntimeException failure) {
            body.close();
            throw failure;
        }
    }

    private static void decompress(
            OpenFile file, CompressionCodec codec, Page page, int plain, Block body, MemoryAccount account) {
        try (Block stored = account.allocate(page.storedSize())) {
            read(file, page, stored);
            Memory.copy(stored.address(), body.address(), plain);
            Codecs.decompress(
                    codec,
                    Memory.segment(stored.address() + plain, stored.size() - plain),
                    Memory.segment(body.address() + plain, body.size() - plain));
        }
    }

    private static void read(OpenFile file, Page page, Block target) {
        file.read(page.position(), target.address(), page.storedSize());
        file.identity().requireCurrent();
        if (page.checksum().isPresent()) {
            CRC32 checksum = new CRC32();
            checksum.update(Memory.segment(target.address(), page.storedSize()).asByteBuffer());
            require((int) checksum.getValue() == page.checksum().getAsInt(), "a page fails its checksum");
        }
    }
}
