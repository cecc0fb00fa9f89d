package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The sessions that clients know by name. One is made on first use, and ends after 30 idle minutes. Thread-safe.
public final class NamedSessions {
    static final int MAX_SESSIONS = 100_000;
    static final Duration IDLE_LIMIT = Duration.ofMinutes(30);

    private static final int MAX_NAME_LENGTH = 256;
    private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

    private final Coordinator coordinator;
    private final InstantSource clock;
    private final Map<String, Session> sessions = new HashMap<>();
    private Instant nextSweep = Instant.MIN;

    NamedSessions(Coordinator coordinator, InstantSource clock) {
        this.coordinator = coordinator;
        this.clock = clock;
    }

    public synchronized Session get(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "A session's name must have 1 to 256 characters");
        }
        sweep();
        Session session = sessions.get(name);
        if (session == null || hasExpired(session)) {
            if (session == null && sessions.size() >= MAX_SESSIONS) {
                throw new SkeinException(
                        ErrorCode.LIMIT_EXCEEDED, "100,000 sessions are open. End those that are no longer used");
            }
            session = new Session(coordinator, clock);
            if (sessions.put(name, session) instanceof Session expired) {
                expired.close();
            }
        }
        session.touch();
        return session;
    }

    /// Also cancels the session's queries. Does nothing if there is no such session.
    public void end(String name) {
        Session ended = remove(name);
        coordinator.queries().cancelIf(query -> query.session() == ended, "The query's session was ended");
        if (ended != null) {
            ended.close();
        }
    }

    public synchronized int size() {
        sweep();
        return sessions.size();
    }

    private synchronized @Nullable Session remove(String name) {
        return sessions.remove(name);
    }

    private void sweep() {
        Instant now = clock.instant();
        if (now.isAfter(nextSweep)) {
            nextSweep = now.plus(SWEEP_INTERVAL);
            sessions.values().removeIf(session -> {
                boolean expired = hasExpired(session);
                if (expired) {
                    session.close();
                }
                return expired;
            });
        }
    }

    private boolean hasExpired(Session session) {
        return session.lastUsed().plus(IDLE_LIMIT).isBefore(clock.instant())
                && coordinator
                        .queries()
                        .running(query -> query.session() == session)
                        .isEmpty();
    }
}
