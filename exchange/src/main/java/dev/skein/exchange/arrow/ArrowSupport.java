package dev.skein.exchange.arrow;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.nio.Buffer;

/// Finds out whether Arrow can work in this JVM, before Arrow's own start-up fails in a way that cannot be undone.
public final class ArrowSupport {
    private ArrowSupport() {}

    public static void require() {
        if (!Buffer.class.getModule().isOpen("java.nio", ArrowSupport.class.getModule())) {
            throw missing("--add-opens=java.base/java.nio=ALL-UNNAMED");
        }
        if ("deny".equals(System.getProperty("sun.misc.unsafe.memory.access"))) {
            throw missing("--sun-misc-unsafe-memory-access=allow");
        }
    }

    private static SkeinException missing(String flag) {
        return new SkeinException(ErrorCode.UNSUPPORTED, "Arrow results need the JVM to be started with " + flag);
    }
}
