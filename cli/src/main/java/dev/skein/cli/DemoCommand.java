package dev.skein.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.cli.tpch.DemoData;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.server.format.ResultFormat;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// `skein demo`.
final class DemoCommand implements Command {
    private static final double SCALE = 0.1;
    private static final List<String> QUERIES = List.of("""
            -- What was sold, by how it was shipped
            SELECT l_shipmode, count(*) AS items, sum(l_extendedprice * (1 - l_discount)) AS revenue
            FROM lineitem
            GROUP BY l_shipmode
            ORDER BY revenue DESC""", """
            -- The five nations that bought the most in 1995
            SELECT n_name, count(DISTINCT o_custkey) AS customers, sum(l_quantity) AS units
            FROM lineitem
            JOIN orders ON o_orderkey = l_orderkey
            JOIN customer ON c_custkey = o_custkey
            JOIN nation ON n_nationkey = c_nationkey
            WHERE o_orderdate BETWEEN DATE '1995-01-01' AND DATE '1995-12-31'
            GROUP BY n_name
            ORDER BY units DESC
            LIMIT 5""", """
            -- Customers with a balance above the average who have never ordered
            SELECT c_mktsegment, count(*) AS customers, max(c_acctbal) AS highest_balance
            FROM customer
            WHERE c_acctbal > (SELECT avg(c_acctbal) FROM customer)
              AND NOT EXISTS (SELECT * FROM orders WHERE o_custkey = c_custkey)
            GROUP BY c_mktsegment
            ORDER BY c_mktsegment""");

    @Override
    public String name() {
        return "demo";
    }

    @Override
    public List<String> description() {
        return List.of("Makes a small TPC-H data set in SKEIN_HOME, and runs a few queries on it.");
    }

    @Override
    public List<Option> options() {
        return List.of(Option.THREADS, Option.MEMORY, Option.CACHE);
    }

    @Override
    public int run(Arguments arguments) throws IOException {
        PrintStream out = new PrintStream(arguments.surroundings().out(), true, UTF_8);
        Path folder = Files.createDirectories(arguments.surroundings().home().resolve("demo"));
        var options = arguments.engine(Map.of("data", folder.toString()));
        out.println("TPC-H at scale " + SCALE + ", as Parquet files in " + folder);
        DemoData.generate(SCALE, folder);
        try (Coordinator coordinator = new Coordinator(options, FileAccess.USER)) {
            Session session = coordinator.newSession();
            for (String query : QUERIES) {
                out.println("\n" + query + ";\n");
                SqlCommand.runLocally(session, Session.parse(query), ResultFormat.TABLE, out);
            }
        }
        out.println("\nTry your own:\n  ./skein sql --data '" + folder + "' 'SHOW TABLES'");
        return 0;
    }
}
