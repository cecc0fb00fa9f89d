package dev.skein.bench;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/// Invents a web log of ClickBench's schema. Every value is a function of the row's number, so the data is the same
/// each time. Rows are clustered by site and day, users and pages are skewed, and most optional text is empty. The
/// constants that the queries look for occur in it. It is not a model of the real data.
final class SyntheticHits {
    /// The quantities that the columns are made from. A power of a uniform fraction gives the skew.
    private static final String SOURCE = """
            (SELECT i, hash(i) AS a, hash(i + 1000000007) AS b, hash(i // 3 + 2000000011) AS c,
               (2000 * pow(i / ROWS, 5))::INTEGER AS site,
               CASE WHEN c % 50 = 0 THEN c // 50 % 300
                 ELSE (ROWS * 0.2 * pow(c % 1000003 / 1000003, 1.3))::BIGINT END AS visitor,
               hash(visitor) AS v,
               (ROWS * 0.4 * pow(a % 10000019 / 10000019, 4))::BIGINT AS page,
               (ROWS * 0.4 * pow(b % 10000019 / 10000019, 4))::BIGINT AS origin,
               (ROWS * 0.15 * pow((a >> 24) % 1000003 / 1000003, 3))::BIGINT AS phrase,
               (b >> 32) % 100 AS share,
               TIMESTAMP '2013-07-01' + to_seconds(i // 20000 % 31 * 86400 + ((a >> 40) % 86400)::BIGINT) AS moment
             FROM range(ROWS) t(i))""";

    private static final Map<String, String> VALUES = Map.ofEntries(
            entry("WatchID", "a >> 1"),
            entry("UserID", "CASE WHEN visitor = 299 THEN 435090932899640449 ELSE v >> 1 END"),
            entry("CounterID", "CASE site WHEN 1 THEN 62 WHEN 2 THEN 62 ELSE site * 7 + 100 END"),
            entry("EventTime", "moment"),
            entry("EventDate", "moment"),
            entry("ClientIP", "((v >> 8) % 4000000000)::BIGINT - 2000000000"),
            entry("RegionID", "5000 * pow(v % 10007 / 10007, 6)"),
            entry("ResolutionWidth", "1024 + (v >> 16) % 8 * 128"),
            entry("WindowClientWidth", "800 + (v >> 20) % 900"),
            entry("WindowClientHeight", "500 + (v >> 30) % 400"),
            entry("MobilePhone", "CASE WHEN v % 18 = 0 THEN (v >> 12) % 40 ELSE 0 END"),
            entry(
                    "MobilePhoneModel",
                    "CASE WHEN v % 18 = 0 THEN 'Phone ' || (160 * pow((v >> 9) % 997 / 997, 5))::INTEGER ELSE '' END"),
            entry("AdvEngineID", "CASE WHEN share = 0 THEN 1 + b % 17 ELSE 0 END"),
            entry("SearchEngineID", "CASE WHEN share < 14 THEN 1 + 60 * pow(b % 101 / 101, 6) ELSE 0 END"),
            entry(
                    "SearchPhrase",
                    "CASE WHEN share < 14 THEN 'купить ' || hash(phrase) % 100000000 || ' недорого с доставкой' ELSE '' END"),
            entry("TraficSourceID", "((b >> 12) % 10)::INTEGER - 1"),
            entry("IsRefresh", "(b >> 16) % 15 = 0"),
            entry("IsLink", "(b >> 20) % 12 = 0"),
            entry("IsDownload", "(b >> 24) % 200 = 0"),
            entry("DontCountHits", "(b >> 28) % 11 = 0"),
            entry("URL", """
                    CASE WHEN page % 4999 = 77 THEN 'http://www.google.example/search?q=' WHEN page % 4999 = 78
                      THEN 'http://maps.example/google/' ELSE 'http://site' || page % 977 || '.example/catalog/section/item?id='
                    END || hash(page) || repeat('&view=list', page % 5)"""),
            entry("Referer", """
                    CASE WHEN origin % 5 = 4 THEN '' ELSE 'https://' || CASE WHEN origin % 2 = 0 THEN 'www.' ELSE '' END
                      || 'portal' || (3000 * pow(origin % 1009 / 1009, 8))::INTEGER || '.example/news/article?ref='
                      || hash(origin) || repeat('&from=top', origin % 4) END"""),
            entry("Title", """
                    CASE WHEN page % 7 = 6 THEN '' ELSE CASE WHEN page % 1499 = 5 THEN 'Google: ' ELSE 'Каталог: ' END
                      || 'объявления и цены, страница ' || page // 2 END"""),
            entry("URLHash", "CASE WHEN page = 0 THEN 2868770270353813622 ELSE hash(page) >> 1 END"),
            entry("RefererHash", "CASE WHEN origin < 20 THEN 3594120000172545465 ELSE hash(origin) >> 1 END"));

    private SyntheticHits() {}

    static String query(List<Answer.Column> columns, long rows) {
        return columns.stream()
                .map(column -> column.define(VALUES.getOrDefault(column.name(), filler(column))))
                .collect(joining(", ", "SELECT ", " FROM " + SOURCE.replace("ROWS", String.valueOf(rows))));
    }

    /// Few values, in runs, for a column that only `SELECT *` reads.
    private static String filler(Answer.Column column) {
        int length = column.name().length();
        return switch (column.type()) {
            case "VARCHAR" -> "CASE WHEN share < " + length + " THEN 'other' ELSE '' END";
            case "DATE", "TIMESTAMP" -> "moment::DATE";
            default -> "(i >> " + length % 8 + ") & 7";
        };
    }
}
