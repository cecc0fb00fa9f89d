package dev.skein.core.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;

/// Maps anonymous memory. On Linux it asks for huge pages, which spare hash tables most of their TLB misses.
final class Pages {
    /// A multiple of the page size of every supported platform.
    static final long PAGE = 64 << 10;

    static final long HUGE_PAGE = 2 << 20;

    private static final boolean LINUX = System.getProperty("os.name", "").equals("Linux");
    private static final int READ_WRITE = 0x3;
    private static final int PRIVATE_ANONYMOUS = LINUX ? 0x22 : 0x1002;
    private static final int ADVISE_HUGE_PAGES = 14;

    private static final MethodHandle MMAP =
            function("mmap", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG);
    private static final MethodHandle MUNMAP = function("munmap", JAVA_INT, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle MADVISE = function("madvise", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);

    private Pages() {}

    /// Maps `length` bytes, a multiple of [#HUGE_PAGE], at an address that is one too.
    static long map(long length) {
        try {
            long start = (long) MMAP.invokeExact(0L, length + HUGE_PAGE, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0L);
            if (start == -1) {
                throw new SkeinException(
                        ErrorCode.OUT_OF_MEMORY,
                        "The operating system refused " + (length >> 20) + " MB of memory. Lower --memory");
            }
            long aligned = (start + HUGE_PAGE - 1) & -HUGE_PAGE;
            unmap(start, aligned - start);
            unmap(aligned + length, start + HUGE_PAGE - aligned);
            if (LINUX) {
                int _ = (int) MADVISE.invokeExact(aligned, length, ADVISE_HUGE_PAGES);
            }
            return aligned;
        } catch (Throwable failure) {
            throw SkeinException.from(failure);
        }
    }

    static void unmap(long address, long length) {
        try {
            if (length > 0) {
                int _ = (int) MUNMAP.invokeExact(address, length);
            }
        } catch (Throwable failure) {
            throw SkeinException.from(failure);
        }
    }

    private static MethodHandle function(String name, MemoryLayout result, MemoryLayout... parameters) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(result, parameters));
    }
}
