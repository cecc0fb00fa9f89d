package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.type.Value;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/// A folder and a storage with a cache, which must have given back all memory when the test ends.
abstract class StorageFixture {
    @TempDir
    Path folder;

    final MemoryBudget budget = new MemoryBudget(64 << 20);
    final MemoryAccount account = budget.account("test");
    Storage storage = new Storage(budget, budget.limit());

    @AfterEach
    void leaksNothing() {
        storage.close();
        assertThat(budget.used()).isZero();
        budget.close();
    }

    void limitCache(long bytes) {
        storage.close();
        storage = new Storage(budget, bytes);
    }

    Path path(String name) {
        return folder.resolve(name + ".parquet");
    }

    Path write(String name, String query, String... options) {
        return DuckDb.write(path(name), query, options);
    }

    Table open(Path... files) {
        return storage.open("t", List.of(files));
    }

    List<Value> column(Table table, int column) {
        return Tables.column(table, column, account);
    }

    static void assertFails(ThrowingCallable action, ErrorCode code, Object... mentions) {
        assertThatThrownBy(action).isInstanceOfSatisfying(SkeinException.class, error -> {
            assertThat(error.code()).isEqualTo(code);
            for (Object mention : mentions) {
                assertThat(error.getMessage()).contains(mention.toString());
            }
        });
    }
}
