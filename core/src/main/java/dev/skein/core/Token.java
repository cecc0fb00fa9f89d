package dev.skein.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/// A shared secret. It cannot be read back or printed, only compared.
public final class Token {
    private final byte[] secret;

    public Token(String secret) {
        if (secret.isEmpty()) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "A token cannot be empty");
        }
        this.secret = secret.getBytes(UTF_8);
    }

    /// Takes a time that depends only on the length of `offered`.
    public boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret);
    }

    @Override
    public String toString() {
        return "Token[hidden]";
    }
}
