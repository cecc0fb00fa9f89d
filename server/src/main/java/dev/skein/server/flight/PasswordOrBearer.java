package dev.skein.server.flight;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.skein.core.Token;
import dev.skein.exchange.flight.Listener;
import java.util.Base64;
import org.apache.arrow.flight.CallHeaders;
import org.apache.arrow.flight.auth2.CallHeaderAuthenticator;
import org.jspecify.annotations.Nullable;

/// Lets in a call that has the token as a bearer token, or as the password of any user. A client that sends a password
/// expects a bearer token in return, and is given back the one that it has just shown.
record PasswordOrBearer(@Nullable Token token) implements CallHeaderAuthenticator {
    private static final String HEADER = "authorization";
    private static final String BASIC = "Basic ";

    @Override
    public AuthResult authenticate(CallHeaders incoming) {
        String password = password(incoming.get(HEADER));
        AuthResult admitted = Listener.authenticator(header ->
                        token == null || token.authorizes(password == null ? header : Token.BEARER + password))
                .authenticate(incoming);
        return password == null ? admitted : new Returning(token == null ? "none" : password.strip());
    }

    private static @Nullable String password(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return null;
        }
        try {
            String pair = new String(
                    Base64.getDecoder().decode(header.substring(BASIC.length()).strip()), ISO_8859_1);
            return pair.substring(pair.indexOf(':') + 1);
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    private static final class Returning implements AuthResult {
        private final String secret;

        Returning(String secret) {
            this.secret = secret;
        }

        @Override
        public String getPeerIdentity() {
            return "";
        }

        @Override
        public void appendToOutgoingHeaders(CallHeaders outgoing) {
            outgoing.insert(HEADER, Token.BEARER + secret);
        }
    }
}
