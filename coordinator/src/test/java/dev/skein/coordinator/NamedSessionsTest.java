package dev.skein.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.coordinator.files.FileAccess;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NamedSessionsTest {
    private final Coordinator coordinator = new Coordinator(EngineOptions.parse(Map.of()), FileAccess.USER);
    private Instant now = Instant.EPOCH;
    private final NamedSessions sessions = new NamedSessions(coordinator, () -> now);

    @AfterEach
    void close() {
        coordinator.close();
    }

    @Test
    void idleSessionEndsButOneWithARunningQueryDoesNot() {
        Session idle = sessions.get("idle");
        Session busy = sessions.get("busy");
        try (Query _ = busy.query("SELECT 1")) {
            now = now.plus(NamedSessions.IDLE_LIMIT).plusSeconds(1);
            assertThat(sessions.size()).isEqualTo(1);
        }
        assertThat(sessions.get("busy")).isSameAs(busy);
        assertThat(sessions.get("idle")).isNotSameAs(idle);
    }

    @Test
    void endingASessionCancelsItsQueries() {
        try (Query query = sessions.get("a").query("SELECT 1")) {
            sessions.end("a");
            assertThatThrownBy(query::start).hasMessageContaining("session was ended");
        }
    }

    @Test
    void numberOfSessionsIsLimited() {
        for (int i = 0; i < NamedSessions.MAX_SESSIONS; i++) {
            sessions.get("session " + i);
        }
        assertThatThrownBy(() -> sessions.get("one more")).hasMessageContaining("sessions are open");
        sessions.end("session 0");
        assertThat(sessions.get("one more")).isNotNull();
    }
}
