package dev.skein.functions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.type.Type;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Overload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/// Keeps `docs/functions.md` in step with the registry. `-Dskein.updateDocs=true` rewrites it.
final class FunctionReferenceTest {
    private static final Path PAGE = Path.of("..", "docs", "functions.md");
    private static final String MARKER = "<!-- FunctionReferenceTest generates the rest of this page. -->\n";

    @Test
    void thePageListsEveryFunction() throws IOException {
        String page = Files.readString(PAGE);
        var expected = new StringBuilder(page.substring(0, page.indexOf(MARKER))).append(MARKER);
        for (Family family : FunctionRegistry.builtIn().families()) {
            expected.append("\n## ").append(family.title()).append("\n\n| name | gives | forms |\n|---|---|---|\n");
            family.definitions().forEach(definition -> expected.append(row(definition)));
        }
        if (Boolean.getBoolean("skein.updateDocs")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(expected.toString());
    }

    private static String row(Definition definition) {
        String names = definition.names().stream()
                .map(name -> "`" + name.replace("|", "\\|") + "`")
                .collect(joining(", "));
        String forms = definition.overloads().stream()
                .map(overload -> form(overload, definition.overloads()))
                .distinct()
                .collect(joining("<br>"));
        return "| %s | %s | %s |\n".formatted(names, definition.description(), forms);
    }

    /// A form that is there for several integer types is listed once.
    private static String form(Overload overload, List<Overload> all) {
        String form = FunctionRegistry.describe(overload) + " → " + FunctionRegistry.describe(overload.result());
        boolean generic = keepsIntegerType(overload)
                && all.stream().filter(FunctionReferenceTest::keepsIntegerType).count() > 1;
        if (!generic) {
            return form;
        }
        return "(integer" + (overload.parameters().size() == 1 ? "" : ", " + second(overload, all)) + ") → integer";
    }

    private static String second(Overload overload, List<Overload> all) {
        boolean same = all.stream().anyMatch(other -> other.parameters().equals(List.of(Type.TINYINT, Type.TINYINT)));
        return same ? "integer" : overload.parameter(1).toString();
    }

    private static boolean keepsIntegerType(Overload overload) {
        return overload.result().isInteger() && overload.parameter(0).equals(overload.result());
    }
}
