package dev.skein.functions.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Matcher;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.BytesVector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class BacktrackerTest {
    private static final List<String> PIECES =
            List.of("a b ab é . \\d \\W [a-c] [^a] []a] [a-] \\. ^ $ | ( ( (?: ) ) * + ? *? +? ?? {2} {1,2} {1,} { ]"
                    .split(" ", -1));
    private static final List<String> LETTERS = List.of("a", "a", "b", "c", "é", "1", ".", "\n", "-", "]");

    private final Random random = new Random(1);

    @Test
    void findsTheGroupsThatRe2Finds() {
        int simple = 0;
        for (int round = 0; round < 20_000; round++) {
            String source = pick(PIECES, 8);
            boolean whole = random.nextInt(4) == 0;
            Regex regex;
            try {
                regex = Regex.compile(source, "", whole);
            } catch (SkeinException invalid) {
                assertThat(invalid.code()).isEqualTo(ErrorCode.INVALID_INPUT);
                continue;
            }
            simple += regex.steps == null ? 0 : 1;
            String text = pick(LETTERS, 7);
            byte[] bytes = text.getBytes(UTF_8);
            Matcher expected = regex.pattern.matcher(text);
            var search = new Search(regex, Arrays.copyOf(bytes, bytes.length + BytesVector.PADDING), 0, bytes.length);
            boolean found = whole ? expected.matches() : expected.find();
            assertThat(whole ? search.matchesWhole() : search.find(0))
                    .as("%s in %s", source, text)
                    .isEqualTo(found);
            for (int group = 0; found && group <= regex.groupCount(); group++) {
                assertThat(List.of(search.start(group), search.end(group)))
                        .as("%s in %s", source, text)
                        .containsExactly(inBytes(text, expected.start(group)), inBytes(text, expected.end(group)));
            }
        }
        assertThat(simple).isGreaterThan(3_000);
    }

    @Test
    void refusesRepeatsThatMultiply() {
        assertThatThrownBy(() -> Regex.compile("((a{1000}){1000}){1000}", "", false))
                .hasMessageContaining("repeats");
    }

    private static int inBytes(String text, int position) {
        return position < 0 ? position : text.substring(0, position).getBytes(UTF_8).length;
    }

    private String pick(List<String> pieces, int most) {
        return String.join(
                "",
                random.ints(random.nextInt(most), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .toList());
    }
}
