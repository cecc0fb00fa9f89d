package dev.skein.coordinator.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFinderTest {
    private Path root;
    private Path data;
    private FileFinder finder;

    @BeforeEach
    void makeFiles(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        data = root.resolve("data");
        for (String name : List.of(
                "data/a.parquet",
                "data/b[1].parquet",
                "data/notes.csv",
                "data/parts/2.parquet",
                "data/parts/1.parquet",
                "data/parts/deep/3.parquet",
                "data/parts/_temporary/4.parquet",
                "data/parts/_SUCCESS",
                "data/hive/year=2020/1.parquet",
                "data-private/secret.parquet",
                "links/inside.parquet")) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.createFile(root.resolve(name));
        }
        Files.createSymbolicLink(root.resolve("links/file.parquet"), root.resolve("data-private/secret.parquet"));
        Files.createSymbolicLink(root.resolve("links/folder"), root.resolve("data-private"));
        finder = new FileFinder(FileAccess.under(List.of(data, root.resolve("links"))), new Cancellation());
    }

    @Test
    void globsMatchInSortedOrder() {
        assertThat(find("data/parts/*.parquet")).containsExactly("parts/1.parquet", "parts/2.parquet");
        assertThat(find("data/p?rts/[2-9].parquet")).containsExactly("parts/2.parquet");
        assertThat(find("data/**/3.parquet")).containsExactly("parts/deep/3.parquet");
        assertThat(find("data/b[1].parquet")).containsExactly("b[1].parquet");
        assertFails(() -> find("data/*.nothing"), ErrorCode.IO);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data-private/secret.parquet",
                "data-private/absent.parquet",
                "data/../data-private/secret.parquet",
                "*/secret.parquet",
                "data/*/../../data-private/*.parquet",
                "links/file.parquet",
                "links/*.parquet",
                "links/folder/secret.parquet",
                "links/folder/absent.parquet",
                "links/*/secret.parquet",
                "links/**"
            })
    void nothingReachesOutside(String reference) {
        assertFails(() -> find(reference), ErrorCode.NOT_ALLOWED);
    }

    @Test
    void userMayFollowAnyLink() {
        assertThat(new FileFinder(FileAccess.USER, new Cancellation()).find(root + "/links/*.parquet"))
                .hasSize(2);
    }

    @Test
    void dataFolderHoldsFilesAndFolders() {
        DataFolder tables = new DataFolder(data, finder);
        assertThat(tables.tableNames()).containsExactly("a", "b[1]", "hive", "parts");
        assertThat(relative(tables.files("PARTS")))
                .containsExactly("parts/1.parquet", "parts/2.parquet", "parts/deep/3.parquet");
        assertThat(tables.files("../data-private/secret")).isEmpty();
    }

    @Test
    void whatCannotBeReadFaithfullyIsRefused() throws IOException {
        Files.createDirectory(data.resolve("A"));
        DataFolder tables = new DataFolder(data, finder);
        assertFails(() -> tables.files("a"), ErrorCode.BINDER);
        assertFails(() -> tables.files("notes"), ErrorCode.UNSUPPORTED);
        assertFails(() -> tables.files("hive"), ErrorCode.UNSUPPORTED);
        assertFails(() -> finder.find("s3://bucket/x.parquet"), ErrorCode.UNSUPPORTED);
        assertFails(() -> finder.find("a\0b"), ErrorCode.INVALID_INPUT);
    }

    private List<String> find(String reference) {
        return relative(finder.find(root + "/" + reference));
    }

    private List<String> relative(List<Path> files) {
        return files.stream().map(file -> data.relativize(file).toString()).toList();
    }

    private static void assertFails(ThrowingCallable call, ErrorCode code) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SkeinException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }
}
