package dev.skein.cli;

import dev.skein.cli.Arguments.Surroundings;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the clients' secret: `SKEIN_TOKEN`, or else the one that a server generated in `SKEIN_HOME`.
final class Tokens {
    private Tokens() {}

    static @Nullable String given(Surroundings surroundings) {
        String token = surroundings.variable("SKEIN_TOKEN");
        return token == null ? null : checked(token, "SKEIN_TOKEN");
    }

    /// The nodes' secret. On loopback the clients' stands in for it, and a generated one for that.
    static String forNodes(Surroundings surroundings, boolean onLoopback) {
        String token = surroundings.variable("SKEIN_CLUSTER_TOKEN");
        if (token != null) {
            return checked(token, "SKEIN_CLUSTER_TOKEN");
        }
        if (!onLoopback) {
            throw new UsageException("Beyond loopback, every node needs the same secret in SKEIN_CLUSTER_TOKEN");
        }
        String clients = given(surroundings);
        return clients == null ? generated(file(surroundings)) : clients;
    }

    static Path file(Surroundings surroundings) {
        return surroundings.home().resolve("token");
    }

    /// The generated token goes only to this machine, so that a mistyped address cannot give it away.
    static @Nullable String forClient(URI address, Surroundings surroundings) {
        String token = given(surroundings);
        boolean isLocal = List.of("127.0.0.1", "localhost", "[::1]").contains(address.getHost());
        return token == null && isLocal && Files.exists(file(surroundings)) ? read(file(surroundings)) : token;
    }

    /// The token in `file`, which is made if it is missing.
    static String generated(Path file) {
        if (!Files.exists(file)) {
            try {
                create(file);
            } catch (IOException failure) {
                throw new SkeinException(
                        ErrorCode.IO,
                        "Cannot keep a generated token in \"" + file + "\". Set SKEIN_TOKEN or SKEIN_HOME",
                        failure);
            }
        }
        return read(file);
    }

    /// A temporary file is private to its user, and linking it fails if another server has been quicker.
    private static void create(Path file) throws IOException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling(".")), "token", null);
        try {
            Files.createLink(file, Files.writeString(draft, HexFormat.of().formatHex(secret) + "\n"));
        } catch (FileAlreadyExistsException _) {
            // Both servers use the other's token.
        } finally {
            Files.delete(draft);
        }
    }

    private static String read(Path file) {
        try {
            return checked(Files.readString(file), "The token in \"" + file + "\"");
        } catch (IOException failure) {
            throw FileAccess.unreadable(file, failure);
        }
    }

    private static String checked(String token, String source) {
        if (!token.strip().matches("[ -~]{1,4096}")) {
            throw new UsageException(source + " must be 1 to 4,096 printable ASCII characters");
        }
        return token.strip();
    }
}
