package dev.skein.server;

import dev.skein.core.ErrorCode;
import dev.skein.core.Token;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Decides from a request's head alone whether it may come in, so that no stranger's body is kept in memory.
final class Gate {
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final @Nullable Token token;

    Gate(@Nullable Token token) {
        this.token = token;
    }

    @Nullable
    Refusal check(HttpRequest request) {
        String path = new QueryStringDecoder(request.uri()).rawPath();
        if (path.equals("/ready") || path.equals("/health")) {
            return null;
        }
        if (token == null) {
            return checkNotFromWebPage(request);
        }
        if (token.authorizes(request.headers().get(HttpHeaderNames.AUTHORIZATION))) {
            return null;
        }
        return new Refusal(
                HttpResponseStatus.UNAUTHORIZED,
                ErrorCode.NOT_ALLOWED,
                "The token is missing or wrong. Send the server's token as \"Authorization: Bearer TOKEN\"");
    }

    /// Any site that the user visits can make the browser call a loopback port, directly or under a name of its own.
    private static @Nullable Refusal checkNotFromWebPage(HttpRequest request) {
        if (!request.headers().contains(HttpHeaderNames.ORIGIN)
                && LOOPBACK_HOST
                        .matcher(request.headers().get(HttpHeaderNames.HOST, "localhost"))
                        .matches()) {
            return null;
        }
        return new Refusal(
                HttpResponseStatus.FORBIDDEN,
                ErrorCode.NOT_ALLOWED,
                "With --no-auth, the server answers no web page, and no host name but localhost");
    }
}
