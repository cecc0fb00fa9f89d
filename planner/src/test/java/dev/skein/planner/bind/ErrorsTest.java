package dev.skein.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELEC 1                                  | Unexpected "SELEC" at line 1, column 1. Did you mean SELECT?
            SELECT * FORM items                      | Unexpected "FORM" at line 1, column 10. Did you mean FROM?
            SELECT id FORM items                     | Unexpected "FORM" at line 1, column 11. Did you mean FROM?
            SELECT id FROM items WHER id = 1         | Unexpected "WHER" at line 1, column 22. Did you mean WHERE?
            SELECT id FROM items GROPU BY id         | Unexpected "GROPU" at line 1, column 22. Did you mean GROUP?
            SELECT id FROM items ORDER BY id DESK    | Unexpected "DESK" at line 1, column 34. Did you mean DESC?
            WITH c AS (SELECT 1) SELCT * FROM c      | Unexpected "SELCT" at line 1, column 22. Did you mean SELECT?
            FROM (SELCT 1)                           | Unexpected "SELCT" at line 1, column 7. Did you mean SELECT?
            CREATE VEIW v AS SELECT 1                | Unexpected "VEIW" at line 1, column 8. Did you mean TABLE or VIEW?
            SELECT '😀', 1 + )                       | Unexpected ")" at line 1, column 17
            SELECT (1                                | The statement ends too early at line 1, column 10
            SELECT 'abc                              | column 8. The string has no closing quote
            SELECT `id` FROM items                   | column 8. Put names in double quotes
            SELECT 1 /* a /* b */                    | The script ends inside a comment
            SELECT 1 < 2 = true                      | column 14. Combine comparisons with AND
            """)
    void syntax(String sql, String message) {
        assertFails(sql, ErrorCode.SYNTAX, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT lable FROM items                  | Unknown column "lable" at line 1, column 8. Did you mean "label"?
            SELECT p.wieght FROM items, parts p      | column "p.wieght" at line 1, column 8. Did you mean "weight"?
            SELECT (SELECT prize) FROM items         | column 16. Did you mean "Price"?
            SELECT id AS total FROM items ORDER BY totl | Did you mean "total"?
            SELECT item.id FROM items                | Unknown table "item" at line 1, column 8. Did you mean "items"?
            SELECT item.* FROM items                 | Did you mean "items"?
            SELECT * EXCLUDE (bug) FROM items        | column 19. Did you mean "big"?
            FROM itmes                               | Unknown table "itmes" at line 1, column 6. Did you mean "items"?
            WITH recent AS (SELECT 1) FROM resent    | Did you mean "recent"?
            FROM items JOIN parts USING (big)        | Unknown column "big"
            SELECT uper(label) FROM items            | function "uper" at line 1, column 8. Did you mean "upper"?
            SELECT cuont(id) FROM items              | Did you mean "count"?
            FROM rnage(3)                            | Did you mean "range"?
            SELECT 1::INTEGR                         | Unknown type "INTEGR" at line 1, column 11. Did you mean "INTEGER"?
            SELECT 1::DECIMAL(40, 2)                 | line 1, column 11
            SELECT id FROM items, parts              | ambiguous at line 1, column 8. Write items.id or parts.id
            SELECT max(big), big FROM items          | "big" is neither grouped nor aggregated at line 1, column 18
            SELECT (SELECT big) FROM items GROUP BY id | "big" is neither grouped nor aggregated at line 1, column 16
            FROM items WHERE sum(id) > 1             | An aggregate is not allowed in WHERE at line 1, column 18
            SELECT sum(id) FROM items GROUP BY 1     | An aggregate is not allowed in GROUP BY
            SELECT sum(label) FROM items             | line 1, column 8
            SELECT label + sold FROM items           | line 1, column 14
            SELECT id FROM items ORDER BY 2          | must be from 1 to 1
            SELECT id FROM items ORDER BY 'id'       | Ordering by a constant has no effect
            SELECT 1 LIMIT -1                        | LIMIT cannot be negative
            SELECT 1 UNION SELECT 1, 2               | have 1 and 2 columns
            VALUES (1), (1, 2)                       | have 1 and 2 columns
            SELECT (SELECT 1, 2)                     | gives 2 columns
            FROM parts p(a, b, c)                    | More names are given than the 2 columns
            FROM items NATURAL JOIN range(3)         | no column name in common
            FROM range(1, 2, 0)                      | cannot be 0
            SELECT *                                 | needs a FROM clause
            SELECT upper(DISTINCT 'a')               | upper is not one
            WITH c AS (SELECT 1), C AS (SELECT 2) FROM c | defined twice
            CREATE VIEW v AS FROM items; CREATE OR REPLACE VIEW v AS FROM v | "v" depends on itself
            CREATE VIEW v AS SELECT 1; CREATE VIEW w AS FROM v; DROP VIEW v; FROM w | In the view "w": Unknown table "v"
            """)
    void names(String sql, String message) {
        assertFails(sql, ErrorCode.BINDER, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            FROM 'items.csv'                                             | Reading CSV or JSON
            SELECT tags.first FROM nested                                | Column "tags" has the type LIST
            SELECT random() AS r WHERE r < 0.5                           | Reusing a volatile expression
            FROM nested                                                  | Column "tags" has the type LIST
            CREATE TABLE t (a INT REFERENCES u)                          | FOREIGN KEY
            WITH c AS (SELECT 1) DELETE FROM items USING c               | DELETE
            COPY items TO 'x.parquet' (FORMAT parquet)                   | COPY
            """)
    void unsupported(String sql, String feature) {
        assertThat(assertFails(sql, ErrorCode.UNSUPPORTED, feature)).startsWith(feature);
    }

    @Test
    void countsLinesAcrossStatementsAndComments() {
        assertFails(
                "SELECT 1;\n/* two\nlines */ SELECT id,\r\n\tbigg FROM items", ErrorCode.BINDER, "line 4, column 2");
    }

    private static String assertFails(String sql, ErrorCode code, String message) {
        SkeinException failure = catchThrowableOfType(SkeinException.class, () -> new TestCatalog().bind(sql));
        assertThat(failure).as(sql).hasMessageContaining(message);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure.getMessage();
    }
}
