package dev.skein.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/// A shared secret. It cannot be read back or printed, only compared and signed with.
public final class Token {
    public static final String BEARER = "Bearer ";
    private static final String HMAC = "HmacSHA256";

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

    /// Whether the value of an `Authorization` header carries this token.
    public boolean authorizes(@Nullable String header) {
        return header != null
                && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && matches(header.substring(BEARER.length()).strip());
    }

    /// An HMAC of `statement`, which shows that its sender has the secret and does not give the secret away.
    public String sign(String statement) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(secret, HMAC));
            return HexFormat.of().formatHex(mac.doFinal(statement.getBytes(UTF_8)));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("Every JDK has " + HMAC, impossible);
        }
    }

    @Override
    public String toString() {
        return "Token[hidden]";
    }
}
