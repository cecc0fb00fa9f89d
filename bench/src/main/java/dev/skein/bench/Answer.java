package dev.skein.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A query's result, with each value as the text that a cast to VARCHAR gives.
public record Answer(List<Column> columns, List<List<@Nullable String>> rows) {
    private static final JsonFactory JSON = new JsonFactory();

    public record Column(String name, String type) {
        boolean isFloating() {
            return type.equals("DOUBLE") || type.equals("FLOAT");
        }

        String quoted() {
            return '"' + name.replace("\"", "\"\"") + '"';
        }

        /// The select item that gives `value` this column's type and name.
        String define(String value) {
            return "CAST(" + value + " AS " + type + ") AS " + quoted();
        }

        @Override
        public String toString() {
            return name + " " + type;
        }
    }

    /// The columns that the rows of a DESCRIBE give.
    public static List<Column> described(List<List<@Nullable String>> description) {
        return description.stream()
                .map(row -> new Column(String.valueOf(row.get(0)), String.valueOf(row.get(1))))
                .toList();
    }

    /// The rows of Skein's JSON format, with every number spelled as it was sent.
    public static List<List<@Nullable String>> rowsOfJson(byte[] json) throws IOException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    rows.add(new ArrayList<>());
                } else if (token.isScalarValue()) {
                    rows.getLast().add(token == JsonToken.VALUE_NULL ? null : parser.getText());
                }
            }
        }
        return rows;
    }
}
