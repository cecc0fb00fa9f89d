package dev.skein.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.arrow.flight.SessionOptionValueFactory.makeSessionOptionValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.coordinator.QueryInfo.State;
import java.math.BigDecimal;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.auth2.BearerCredentialWriter;
import org.apache.arrow.flight.grpc.CredentialCallOption;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.TimeStampSecVector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// The parts of the protocol that the drivers hide.
@Timeout(60)
class FlightSqlEndpointTest {
    private static final CallOption TOKEN = bearer(Served.TOKEN);

    private final Served served = new Served();
    private final BufferAllocator allocator = new RootAllocator();
    private final FlightClient flight =
            FlightClient.builder(allocator, served.location()).build();
    private final FlightSqlClient client = new FlightSqlClient(flight);

    @AfterEach
    void stop() throws Exception {
        client.close();
        served.close();
    }

    @Test
    void rowsArriveWholeAndInOrder() throws Exception {
        String select = "SELECT range, CASE WHEN range % 5003 < 3000 THEN range::VARCHAR END,"
                + " (-range)::HUGEINT * CASE WHEN range > 9000 THEN 4000000000000000000 ELSE 1 END, NULL,"
                + " CASE WHEN range % 3 = 0 THEN 'a value of more than two words' ELSE 'b' END FROM range(100001)";
        long next = 0;
        try (FlightStream stream = open(client.execute(select, TOKEN))) {
            while (stream.next()) {
                for (int row = 0; row < stream.getRoot().getRowCount(); row++, next++) {
                    List<String> expected = List.of(
                            String.valueOf(next),
                            next % 5003 < 3000 ? String.valueOf(next) : "null",
                            -4 * next / (next > 9000 ? 1 : 4) + (next > 9000 ? "0".repeat(18) : ""),
                            "null",
                            next % 3 == 0 ? "a value of more than two words" : "b");
                    for (int column = 0; column < expected.size(); column++) {
                        if (!expected.get(column)
                                .equals(String.valueOf(
                                        stream.getRoot().getVector(column).getObject(row)))) {
                            throw new AssertionError("Row " + next + " is not " + expected);
                        }
                    }
                }
            }
        }
        assertThat(next).isEqualTo(100_001);
    }

    @Test
    void stalledReaderHoldsTheQueryBack() throws Exception {
        FlightInfo info = client.execute(Served.ENDLESS, TOKEN);
        try (FlightStream stream = open(info)) {
            assertThat(stream.next()).isTrue();
            long before;
            long sent = 0;
            do {
                before = sent;
                Thread.sleep(200);
                sent = served.coordinator
                        .queries()
                        .find(new String(info.getAppMetadata(), UTF_8))
                        .orElseThrow()
                        .rows();
            } while (sent != before);
            assertThat(sent).isLessThan(5_000_000);
            assertThat(served.coordinator.workers().getFirst().memoryUsed()).isLessThan(32 << 20);
            assertThat(cancel(info)).isEqualTo(CancelStatus.CANCELLED);
            assertFails(() -> count(stream), "CANCELLED: ");
        }
    }

    @Test
    void queryCanBeCancelledBeforeItIsRead() throws Exception {
        FlightInfo info = client.execute(Served.SILENT, TOKEN);
        assertThat(cancel(info)).isEqualTo(CancelStatus.CANCELLED);
        served.awaitCount(State.CANCELLED, 1);
        assertFails(() -> text(info), "CANCELLED: The query was cancelled");
        assertThat(cancel(info)).isEqualTo(CancelStatus.NOT_CANCELLABLE);
    }

    @Test
    void clientThatGoesAwayTakesItsQueriesAlong() throws Exception {
        client.execute(Served.SILENT, TOKEN);
        client.close();
        served.awaitCount(State.CANCELLED, 1);
    }

    @Test
    void failureAfterTheFirstRowsFailsTheStream() throws Exception {
        try (FlightStream stream = open(client.execute("SELECT range::INTEGER * 1000 FROM range(3000000)", TOKEN))) {
            assertFails(() -> count(stream), "OVERFLOW: ");
        }
    }

    @Test
    void everyCallNeedsTheToken() throws Exception {
        FlightInfo info = client.execute("SELECT 1 AS x", TOKEN);
        for (CallOption[] wrong : List.of(new CallOption[0], new CallOption[] {bearer("se:cre")})) {
            assertFails(() -> client.execute("SELECT 1", wrong), "NOT_ALLOWED");
            assertFails(() -> client.executeUpdate("SET optimizer = false", wrong), "NOT_ALLOWED");
            assertFails(() -> client.prepare("SELECT 1", wrong), "NOT_ALLOWED");
            assertFails(() -> client.getCatalogs(wrong), "NOT_ALLOWED");
            assertFails(
                    () -> client.getStream(info.getEndpoints().getFirst().getTicket(), wrong)
                            .next(),
                    "NOT_ALLOWED");
        }
        assertThat(served.coordinator.queries().list()).hasSize(1);
        assertThat(text(info)).isEqualTo("x\n1\n");
        assertFails(() -> text(info), "INVALID_INPUT: The ticket is unknown");
    }

    @Test
    void malformedAndUnsupportedCallsGetCodes() {
        byte[] noise = {1, 2, 3};
        assertFails(() -> flight.getInfo(FlightDescriptor.command(noise), TOKEN), "INVALID_INPUT: ");
        assertFails(() -> flight.getInfo(FlightDescriptor.path("x"), TOKEN), "INVALID_INPUT: ");
        assertFails(() -> flight.getStream(new Ticket(noise), TOKEN).next(), "INVALID_INPUT: ");
        assertFails(() -> flight.doAction(new Action("nothing"), TOKEN).next(), "INVALID_INPUT: ");
        assertFails(
                () -> flight.doAction(new Action("CancelFlightInfo", noise), TOKEN)
                        .next(),
                "INVALID_INPUT: ");
        assertFails(
                () -> flight.doAction(new Action("SetSessionOptions", noise), TOKEN)
                        .next(),
                "INVALID_INPUT: ");
        assertFails(() -> client.beginTransaction(TOKEN), "UNSUPPORTED: ");
        assertFails(() -> client.execute("SELECT ?", TOKEN), "INVALID_INPUT: The parameter $1 has no value");
        assertFails(() -> client.execute("SELECT '" + "x".repeat(5 << 20) + "'", TOKEN), "LIMIT_EXCEEDED: ");
    }

    @Test
    void openHandlesAreLimitedUntilTheSessionEnds() throws Exception {
        for (int index = 0; index < Handles.MAX_RESULTS; index++) {
            client.execute("SHOW TABLES", TOKEN);
        }
        assertFails(() -> client.execute("SHOW TABLES", TOKEN), "LIMIT_EXCEEDED: ");
        String large = "SELECT ? -- " + "x".repeat(3 << 20);
        for (int index = 0; index < 5; index++) {
            client.prepare(large, TOKEN);
        }
        assertFails(() -> client.prepare(large, TOKEN), "LIMIT_EXCEEDED: ");
        client.closeSession(new CloseSessionRequest(), TOKEN);
        client.prepare(large, TOKEN);
        assertThat(text(client.execute("SELECT 1 AS x", TOKEN))).isEqualTo("x\n1\n");
    }

    @Test
    void sessionTakesOnlyItsOwnCatalog() {
        var options = Map.of("catalog", makeSessionOptionValue("memory"), "schema", makeSessionOptionValue("other"));
        assertThat(client.setSessionOptions(new SetSessionOptionsRequest(options), TOKEN)
                        .getErrors())
                .containsOnlyKeys("schema");
    }

    @Test
    void typesAndUnknownFactsCanBeAskedFor() throws Exception {
        assertThat(text(client.getXdbcTypeInfo(Types.DECIMAL, TOKEN))).contains("DECIMAL\t3\t38", "precision");
        assertThat(text(client.getSqlInfo(IntStream.range(0, 1000).toArray(), TOKEN)))
                .contains("\n0\tSkein\n", "\n504\t\"\n");
        assertThat(text(client.getSqlInfo(new int[] {99_999}, TOKEN))).isEmpty();
        assertThat(text(client.getSqlInfo(new int[] {0, 99_999}, TOKEN))).isEqualTo("info_name\tvalue\n0\tSkein\n");
    }

    @Test
    void parametersKeepTheirArrowTypes() throws Exception {
        UInt4Vector unsigned = new UInt4Vector("", allocator);
        unsigned.setSafe(0, -1);
        UInt8Vector large = new UInt8Vector("", allocator);
        large.setSafe(0, -1);
        DecimalVector decimal = new DecimalVector("", allocator, 20, 3);
        decimal.setSafe(0, new BigDecimal("-1.250"));
        TimeStampNanoTZVector instant = new TimeStampNanoTZVector("", allocator, "Asia/Tokyo");
        instant.setSafe(0, 1_000_001_999);
        IntervalMonthDayNanoVector interval = new IntervalMonthDayNanoVector("", allocator);
        interval.setSafe(0, 1, -2, 3000);
        assertThat(echo(unsigned)).isEqualTo("UINTEGER 4294967295");
        assertThat(echo(large)).isEqualTo("UBIGINT 18446744073709551615");
        assertThat(echo(decimal)).isEqualTo("DECIMAL(20,3) -1.250");
        assertThat(echo(instant)).isEqualTo("TIMESTAMP WITH TIME ZONE 1970-01-01 00:00:01.000001+00");
        assertThat(echo(interval)).isEqualTo("INTERVAL 1 month -2 days 00:00:00.000003");

        TimeStampSecVector distant = new TimeStampSecVector("", allocator);
        distant.setSafe(0, Long.MAX_VALUE / 1000);
        assertFails(() -> echo(distant), "OVERFLOW: ");
        VarCharVector broken = new VarCharVector("", allocator);
        broken.setSafe(0, new byte[] {(byte) 0xC3});
        assertFails(() -> echo(broken), "INVALID_INPUT: ");
    }

    private String echo(FieldVector value) throws Exception {
        FlightSqlClient.PreparedStatement select = client.prepare("SELECT $1, $1::VARCHAR", TOKEN);
        VectorSchemaRoot values = VectorSchemaRoot.of(value);
        values.setRowCount(1);
        select.setParameters(values);
        try (FlightStream stream = open(select.execute(TOKEN))) {
            assertThat(stream.next()).isTrue();
            String type =
                    stream.getSchema().getFields().getFirst().getMetadata().get("ARROW:FLIGHT:SQL:TYPE_NAME");
            return type + " " + stream.getRoot().getVector(1).getObject(0);
        } finally {
            select.close(TOKEN);
        }
    }

    private CancelStatus cancel(FlightInfo info) {
        return client.cancelFlightInfo(new CancelFlightInfoRequest(info), TOKEN).getStatus();
    }

    private FlightStream open(FlightInfo info) {
        return client.getStream(info.getEndpoints().getFirst().getTicket(), TOKEN);
    }

    private String text(FlightInfo info) throws Exception {
        try (FlightStream stream = open(info)) {
            StringBuilder text = new StringBuilder();
            while (stream.next()) {
                text.append(stream.getRoot().contentToTSVString());
            }
            return text.toString();
        }
    }

    private static long count(FlightStream stream) {
        long rows = 0;
        while (stream.next()) {
            rows += stream.getRoot().getRowCount();
        }
        return rows;
    }

    private static void assertFails(ThrowingCallable call, String message) {
        assertThatThrownBy(call).hasMessageContaining(message);
    }

    private static CallOption bearer(String token) {
        return new CredentialCallOption(new BearerCredentialWriter(token));
    }
}
