package dev.skein.tests;

import static dev.skein.tests.LocalCluster.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.bench.SkeinProcess;
import dev.skein.cli.ServerClient;
import dev.skein.cluster.worker.WorkerNode;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.exchange.flight.Tls;
import dev.skein.server.format.ResultFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Whom a cluster lets in: by token, by version and by certificate.
@Timeout(180)
class ClusterAdmissionTest {
    private static final Pattern JOIN_PORT = Pattern.compile("--join \\S+:(\\d+)");

    @TempDir
    Path folder;

    @Test
    void workerWithAnotherTokenOrVersionGetsNothing() throws Exception {
        try (LocalCluster cluster = new LocalCluster(LocalCluster.node("right", 0, null, "9.9.9"));
                Coordinator coordinator = cluster.coordinator(EngineOptions.parse(Map.of("threads", "1")));
                SkeinProcess stranger = worker(cluster.clusterPort(), "wrong", List.of());
                SkeinProcess older = worker(cluster.clusterPort(), "right", List.of())) {
            older.awaitSaying(Pattern.compile("The coordinator runs Skein 9\\.9\\.9 .* must run the same version"));
            assertThat(older.process().waitFor()).isOne();
            stranger.awaitSaying(Pattern.compile("No coordinator accepts this worker .*SKEIN_CLUSTER_TOKEN differs"));
            try (ServerClient client = new ServerClient(stranger.address(), null)) {
                assertThat(client.isReady()).isFalse();
            }
            assertThat(coordinator.workers()).isEmpty();
        }
    }

    @Test
    void tlsJoinsOnlyThoseThatTheCertificateVouchesFor() throws Exception {
        Tls tls = selfSigned("cluster");
        List<String> options =
                List.of("--tls-cert=" + tls.certificate(), "--tls-key=" + tls.key(), "--tls-name=skein.test");
        List<String> arguments = new ArrayList<>(List.of("coordinator", "--cluster-port=0", "--flight-port=0"));
        arguments.addAll(options);
        Map<String, String> tokens = Map.of("SKEIN_TOKEN", "clients", "SKEIN_CLUSTER_TOKEN", "nodes");
        try (SkeinProcess coordinator = new SkeinProcess(Launcher.PATH, arguments, tokens);
                LocalCluster others = new LocalCluster()) {
            int port = Integer.parseInt(coordinator.awaitSaying(JOIN_PORT));
            others.addWorker(1, "64m", FileAccess.USER, LocalCluster.node("nodes", 0, tls, "0.1.0"), port);
            for (Tls unknown : Arrays.asList(selfSigned("other"), null)) {
                WorkerNode refused = others.addWorker(
                        1, "64m", FileAccess.USER, LocalCluster.node("nodes", 0, unknown, "0.1.0"), port);
                coordinator.awaitSaying(Pattern.compile(refused.endpoint().name() + " gets no work: .*TLS options"));
            }
            try (SkeinProcess worker = worker(port, "nodes", options);
                    ServerClient client = new ServerClient(coordinator.address(), "clients", tls.certificate());
                    ServerClient node = new ServerClient(coordinator.address(), "nodes", tls.certificate());
                    ServerClient distrustful = new ServerClient(coordinator.address(), "clients")) {
                assertThat(List.of(worker.address(), coordinator.address()))
                        .allMatch(url -> url.getScheme().equals("https"));
                await("two workers", () -> client.get("v1/workers").size() == 2);
                ByteArrayOutputStream csv = new ByteArrayOutputStream();
                String sql =
                        "SET force_distribution = true; SELECT count(DISTINCT range % 50000) AS n FROM range(200000)";
                String id = client.run(sql, ResultFormat.CSV, null, csv);
                assertThat(csv.toString(UTF_8)).isEqualTo("n\n50000\n");
                assertThat(client.get("v1/queries/" + id).path("shuffledBytes").asLong())
                        .isPositive();
                assertThatThrownBy(() -> node.get("v1/workers")).hasMessageContaining("refused the token");
                assertThatThrownBy(() -> distrustful.get("v1/workers")).hasMessageContaining("certification path");
            }
        }
    }

    private static SkeinProcess worker(int port, String token, List<String> options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("worker", "--join=127.0.0.1:" + port, "--memory=64m"));
        arguments.addAll(options);
        return new SkeinProcess(Launcher.PATH, arguments, Map.of("SKEIN_CLUSTER_TOKEN", token));
    }

    private Tls selfSigned(String name) throws IOException, GeneralSecurityException {
        Path store = folder.resolve(name + ".p12");
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", store.toString()));
        command.addAll(List.of(
                "-genkeypair -keyalg EC -alias node -storepass secret -dname CN=%s -ext SAN=ip:127.0.0.1,dns:skein.test"
                        .formatted(name)
                        .split(" ", -1)));
        assertThat(Launcher.run(new ProcessBuilder(command)).status()).isZero();
        char[] password = "secret".toCharArray();
        KeyStore keys = KeyStore.getInstance(store.toFile(), password);
        Path certificate =
                pem(name + ".crt", "CERTIFICATE", keys.getCertificate("node").getEncoded());
        Path key =
                pem(name + ".key", "PRIVATE KEY", keys.getKey("node", password).getEncoded());
        return new Tls(certificate, key, certificate, "skein.test");
    }

    private Path pem(String file, String label, byte[] content) throws IOException {
        String text = "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content));
        return Files.writeString(folder.resolve(file), text);
    }
}
