package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.Answer;
import dev.skein.bench.DuckDb;
import dev.skein.bench.Reference;
import dev.skein.bench.Tpcds;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpcdsTest {
    @Test
    void answersEqualDuckDbs(@TempDir Path data) throws IOException {
        Tpcds suite = new Tpcds(0.01);
        suite.generate(data);
        try (DuckDb duckDb = new DuckDb(2);
                Coordinator coordinator = Configuration.DEFAULT.open(data)) {
            Reference.attach(duckDb, suite, data);
            Session session = Configuration.DEFAULT.newSession(coordinator);
            Assertions.assertAll(suite.queries().entrySet().stream().map(query -> () -> {
                String name = "Q" + query.getKey();
                Answer answer =
                        Assertions.assertDoesNotThrow(() -> Configuration.answer(session, query.getValue()), name);
                assertThat(Reference.expectation(duckDb, query.getValue(), List.of(answer))
                                .difference(answer))
                        .as(name)
                        .isEmpty();
            }));
        }
    }
}
