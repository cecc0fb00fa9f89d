package dev.skein.functions.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class CivilTest {
    @Test
    void agreesWithTheJdkOverAWholeCycleAndFarBeyond() {
        LongStream far = new Random(1).longs(50_000, Integer.MIN_VALUE, Integer.MAX_VALUE);
        assertThat(LongStream.concat(LongStream.range(-75_000, 75_000), far).filter(days -> !agrees(days)))
                .isEmpty();
    }

    private static boolean agrees(long days) {
        LocalDate date = LocalDate.ofEpochDay(days);
        return Civil.year(days) == date.getYear()
                && Civil.month(days) == date.getMonthValue()
                && Civil.day(days) == date.getDayOfMonth()
                && Civil.isoWeekday(days) == date.getDayOfWeek().getValue()
                && Civil.daysInMonth(date.getYear(), date.getMonthValue()) == date.lengthOfMonth()
                && Civil.days(date.getYear(), date.getMonthValue(), date.getDayOfMonth()) == days;
    }
}
