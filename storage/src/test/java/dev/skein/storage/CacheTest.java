package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.ErrorCode;
import dev.skein.core.memory.Block;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Value;
import dev.skein.core.vector.VectorBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CacheTest extends StorageFixture {
    private static final int BLOCK_ROWS = 4096;
    private static final int BLOCK_BYTES = 8 * BLOCK_ROWS;

    @Test
    void narrowsValues() {
        Table table = open(write("t", "SELECT 1000000 + i % 100, 'name' || i % 3 FROM range(100000) r(i)"));
        column(table, 0);
        column(table, 1);
        assertThat(storage.cachedBytes()).isBetween(200_000L, 201_000L);
    }

    @Test
    void neverAnswersForAFileThatWasRewrittenWithItsSizeAndTime() throws IOException {
        byte[][] versions = {
            Files.readAllBytes(write("t", "SELECT 0 AS a")), Files.readAllBytes(write("t", "SELECT 1 AS a"))
        };
        assertThat(versions[0]).hasSameSizeAs(versions[1]);
        for (int round = 0; round < 10; round++) {
            Path file = Files.write(path("t"), versions[round % 2]);
            Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
            assertThat(column(open(file), 0)).containsExactly(new Value.Int(round % 2));
        }
    }

    @Test
    void aFileThatChangesDuringAQueryIsAnError() throws IOException {
        Path file = blocks("t", 2);
        Table table = open(file);
        table.blocks().getFirst().open(0, account).close();
        Files.write(file, Files.readAllBytes(file));
        assertFails(() -> column(table, 0), ErrorCode.IO, file, "changed");
        assertFails(() -> storage.open(table.spec()), ErrorCode.IO, file, "changed");
        assertThat(storage.cachedBytes()).isZero();
        assertThat(storage.open(open(file).spec()).rowCount()).isEqualTo(2 * BLOCK_ROWS);
    }

    @Test
    void givesWayToQueriesExceptWhereItIsBeingRead() {
        Table table = open(blocks("t", 40));
        Value first = column(table, 0).getFirst();
        try (Chunk chunk = table.blocks().getFirst().open(0, account);
                Block large = account.allocateZeroed(budget.limit() - BLOCK_BYTES - 1024)) {
            assertThat(storage.cachedBytes()).isBetween((long) BLOCK_BYTES, budget.limit() - large.size());
            assertFails(() -> account.allocate(BLOCK_BYTES), ErrorCode.OUT_OF_MEMORY);
            assertThat(chunk.read(0, 1, new VectorBuffer()).value(0)).isEqualTo(first);
        }
    }

    @Test
    void oneLargeScanDisplacesNothing() {
        limitCache(11 * BLOCK_BYTES);
        Table small = open(blocks("small", 5));
        assertThat(hits(small)).isZero();
        assertThat(hits(open(blocks("large", 40)))).isZero();
        assertThat(hits(small)).isEqualTo(5);
        assertThat(storage.cachedBytes()).isLessThanOrEqualTo(11 * BLOCK_BYTES);
    }

    @Test
    void aLoopLargerThanTheCacheKeepsItsShareUntilAnotherTakesOver() {
        limitCache(11 * BLOCK_BYTES);
        Table large = open(blocks("large", 25));
        Table next = open(blocks("next", 8));
        assertThat(IntStream.range(0, 4).map(_ -> hits(large))).containsExactly(0, 10, 10, 10);
        assertThat(IntStream.range(0, 3).map(_ -> hits(next))).containsExactly(0, 0, 8);
    }

    @Test
    void threadsThatEvictEachOthersColumnsReadTheRightValues() throws InterruptedException {
        limitCache(5 * BLOCK_BYTES);
        Table table = open(blocks("t", 12));
        List<Value> expected = column(table, 0);
        AtomicInteger seeds = new AtomicInteger();
        Callable<Boolean> reader =
                () -> new Random(seeds.incrementAndGet()).ints(400, 0, 12).allMatch(block -> {
                    try (Chunk chunk = table.blocks().get(block).open(0, account)) {
                        account.allocate(block == 0 ? budget.limit() / 8 : 1).close();
                        return chunk.read(7, 1, new VectorBuffer())
                                .value(0)
                                .equals(expected.get(block * BLOCK_ROWS + 7));
                    }
                });
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            assertThat(threads.invokeAll(Collections.nCopies(4, reader))).allMatch(Future::resultNow);
        }
    }

    /// A block that comes from the cache charges its reader nothing.
    private int hits(Table table) {
        int hits = 0;
        for (RowBlock block : table.blocks()) {
            try (MemoryAccount reader = budget.account("reader");
                    Chunk chunk = block.open(0, reader)) {
                chunk.read(0, 1, new VectorBuffer());
                hits += reader.peak() == 0 ? 1 : 0;
            }
        }
        return hits;
    }

    private Path blocks(String name, int count) {
        String query = "SELECT (hash(i) >> 1)::BIGINT FROM range(%d) r(i)".formatted(count * BLOCK_ROWS);
        return write(name, query, "ROW_GROUP_SIZE " + BLOCK_ROWS);
    }
}
