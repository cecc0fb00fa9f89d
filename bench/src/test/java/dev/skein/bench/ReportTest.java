package dev.skein.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.coordinator.EngineOptions;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ReportTest {
    private final Protocol protocol = new Protocol(
            new TreeMap<>(Map.of("1", "", "2", "")),
            EnumSet.of(Mode.CACHE_OFF, Mode.DUCKDB_PARQUET),
            1,
            3,
            EngineOptions.parse(Map.of()),
            0);
    private final Measurements measurements = new Measurements(0);

    ReportTest() {
        measurements.times(Mode.CACHE_OFF, "1").addAll(List.of(900.0, 2.0, 1.0));
        measurements.times(Mode.CACHE_OFF, "2").add(32.0);
        measurements.times(Mode.DUCKDB_PARQUET, "1").add(16.0);
        measurements.times(Mode.DUCKDB_PARQUET, "2").add(16.0);
    }

    @Test
    void showsMediansAndTheirGeometricMean() {
        assertThat(new Report(protocol, measurements).text())
                .containsPattern("Q1 +2.0 +16.0 +0.13\n")
                .containsPattern("geomean +8.0 +16.0 +0.50\n");
    }

    @Test
    void wrongAnswerShowsNoTimeAndNoMean() {
        measurements.faults().put("2", "wrong answer");
        assertThat(new Report(protocol, measurements).text())
                .containsPattern("Q2 +wrong or failed\n")
                .doesNotContain("32.0", "geomean");
    }
}
