package dev.skein.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `--name` on the command line, `SKEIN_NAME` in the environment, and `name` in the `--config` file.
///
/// @param label what the help calls the value; null for a flag
public record Option(String name, @Nullable String label, String help) {
    public static final Option CONFIG = new Option("config", "FILE", "A file of options, one \"name = value\" a line.");
    public static final Option DATA =
            new Option("data", "DIR", "Each NAME.parquet and folder NAME/ in it is a read-only table.");
    public static final Option THREADS = new Option("threads", "N", "Threads that run queries. Default: all cores.");
    public static final Option MEMORY = new Option(
            "memory", "SIZE", "The budget for queries and the cache, such as 4g. Default: 60% of the machine.");
    public static final Option CACHE = new Option(
            "cache", "SIZE", "The most that the column cache holds; 0 turns it off. Default: all that is free.");
    static final Option TIMEOUT = new Option("timeout", "TIME", "Stops a query after this long, such as 30s.");
    static final Option QUERY_ONLY =
            new Option("query-only", null, "Refuses everything but queries over the tables of --data.");
    static final Option FILE = new Option("file", "FILE", "Runs the statements in a file.");
    static final Option FORMAT = new Option("format", "FORMAT", "table (the default), csv, json or jsonl.");
    static final Option CONNECT =
            new Option("connect", "URL", "Runs the statements on a server, with the token in SKEIN_TOKEN.");
    static final Option BIND = new Option("bind", "ADDRESS", "The address to listen on. Default: 127.0.0.1.");
    static final Option HTTP_PORT = new Option("http-port", "PORT", "Default: 8470. With 0, any free port.");
    static final Option FLIGHT_PORT =
            new Option("flight-port", "PORT", "For Flight SQL. Default: 8471, or any if --http-port is not 8470.");
    static final Option ALLOW_READ =
            new Option("allow-read", "PATH", "A file or folder that statements may read besides --data. Repeatable.");
    static final Option NO_AUTH = new Option("no-auth", null, "Asks for no token. Only on a loopback address.");
    static final Option PLAINTEXT =
            new Option("plaintext", null, "Allows --bind beyond loopback, where tokens and rows travel unencrypted.");
    static final Option TLS_CERT = new Option("tls-cert", "FILE", "Serves TLS, with this PEM certificate chain.");
    static final Option TLS_KEY = new Option("tls-key", "FILE", "The certificate's private key, as PKCS #8 PEM.");
    static final Option TLS_CA = new Option("tls-ca", "FILE", "The PEM certificates to trust when it connects.");
    static final Option TLS_NAME = new Option(
            "tls-name", "NAME", "The name in workers' certificates. Default: the host that each advertises.");
    static final Option ADVERTISE =
            new Option("advertise", "HOST", "How other nodes reach this one. Default: an address that it is bound to.");
    static final Option CLUSTER_PORT =
            new Option("cluster-port", "PORT", "For membership. Default: 8472 on a coordinator, any on a worker.");
    static final Option JOIN = new Option("join", "HOST:PORT", "The cluster port of any member.");
    static final Option LOG =
            new Option("log", "LEVEL", "info, warning or error. Default: info on a terminal, and otherwise warning.");

    /// Reserved names, and why each is refused.
    static final Map<String, String> UNAVAILABLE = Map.of(
            "database", "views last only as long as their session",
            "spill-dir", "queries do not spill to disk",
            "spark-port", "Spark Connect is not served",
            "allow-write", "no statement writes files",
            "allow-udf", "there are no user functions");

    static final List<Option> ENGINE = List.of(DATA, THREADS, MEMORY, CACHE, TIMEOUT, QUERY_ONLY);

    String variable() {
        return variable(name);
    }

    static String variable(String name) {
        return "SKEIN_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
