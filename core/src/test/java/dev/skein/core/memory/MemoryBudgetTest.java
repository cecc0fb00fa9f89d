package dev.skein.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    @Test
    void blocksNeverOverlapWhileMemoryIsReusedAndUnmapped() {
        Random random = new Random(1);
        try (MemoryBudget budget = new MemoryBudget(48 << 20)) {
            MemoryAccount account = budget.account("test");
            List<Block> blocks = new ArrayList<>();
            for (int step = 0; step < 3000; step++) {
                long size = 16 + random.nextLong(1L << random.nextInt(4, 25));
                while (budget.used() + Block.footprint(size) > budget.limit() || blocks.size() > 200) {
                    Block block = blocks.remove(random.nextInt(blocks.size()));
                    assertThat(Memory.getLong(block.address())).isEqualTo(block.size());
                    assertThat(Memory.getLong(block.address() + block.size() + 8))
                            .isEqualTo(block.address());
                    block.close();
                }
                Block block = account.allocate(size);
                Memory.putLong(block.address(), size);
                Memory.putLong(block.address() + size + 8, block.address());
                blocks.add(block);
            }
            account.close();
            assertThat(budget.used()).isZero();
        }
    }

    @Test
    void theCacheGivesWayBeforeAQueryFails() {
        try (MemoryBudget budget = new MemoryBudget(4 << 20);
                MemoryAccount cache = budget.account("cache");
                MemoryAccount join = budget.account("The join")) {
            cache.allocate(3 << 20);
            budget.setReclaimer(_ -> {
                boolean held = cache.used() > 0;
                cache.close();
                return held;
            });

            join.allocate(3 << 20);
            assertThat(cache.used()).isZero();
            assertThatThrownBy(() -> join.charge(2 << 20))
                    .hasMessageContaining("The join")
                    .isInstanceOfSatisfying(
                            SkeinException.class,
                            error -> assertThat(error.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY));
            assertThat(budget.used()).isEqualTo(join.used());
        }
    }
}
