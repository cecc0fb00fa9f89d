package dev.skein.cluster.membership;

import com.hazelcast.config.AdvancedNetworkConfig;
import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.Config;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.ServerSocketEndpointConfig;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.spi.MemberAddressProvider;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Endpoint;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Hazelcast with all but membership turned off. It reads no configuration file, holds no data, serves no clients,
/// deserialises no Java object, and contacts only the member that it is given and the members that it then meets.
final class MemberConfig {
    private static final String NEVER = String.valueOf(Integer.MAX_VALUE);

    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            Map.entry("hazelcast.phone.home.enabled", "false"),
            Map.entry("hazelcast.socket.bind.any", "false"),
            Map.entry("hazelcast.socket.client.bind", "false"),
            Map.entry("hazelcast.shutdownhook.enabled", "false"),
            Map.entry("hazelcast.logging.type", "none"),
            Map.entry("hazelcast.health.monitoring.level", "OFF"),
            Map.entry("hazelcast.slow.operation.detector.enabled", "false"),
            // A silent member is removed after five seconds.
            Map.entry("hazelcast.heartbeat.interval.seconds", "1"),
            Map.entry("hazelcast.max.no.heartbeat.seconds", "5"),
            Map.entry("hazelcast.mastership.claim.timeout.seconds", "5"),
            Map.entry("hazelcast.socket.connect.timeout.seconds", "3"),
            Map.entry("hazelcast.wait.seconds.before.join", "0"),
            Map.entry("hazelcast.max.join.seconds", "20"),
            // A worker that is cut off joins afresh, so the halves of a split never search for each other.
            Map.entry("hazelcast.merge.first.run.delay.seconds", NEVER),
            Map.entry("hazelcast.merge.next.run.delay.seconds", NEVER),
            Map.entry("hazelcast.partition.count", "1"),
            Map.entry("hazelcast.io.thread.count", "1"),
            Map.entry("hazelcast.event.thread.count", "1"),
            Map.entry("hazelcast.operation.thread.count", "1"),
            Map.entry("hazelcast.operation.generic.thread.count", "2"),
            Map.entry("hazelcast.operation.response.thread.count", "1"));

    private MemberConfig() {}

    /// Without a `seed`, the member founds a cluster.
    static Config of(NodeOptions node, InetAddress host, int port, @Nullable InetSocketAddress seed) {
        Config config =
                new Config().setClusterName(node.secret().sign("cluster name")).setLiteMember(true);
        PROPERTIES.forEach(config::setProperty);
        config.getJetConfig().setEnabled(false);
        config.getMetricsConfig().setEnabled(false);
        config.getManagementCenterConfig().setDataAccessEnabled(false);
        // An empty list would allow every class.
        config.getSerializationConfig()
                .setJavaSerializationFilterConfig(new JavaSerializationFilterConfig()
                        .setDefaultsDisabled(true)
                        .setWhitelist(new ClassFilter().addClasses(Void.class.getName())));

        // The advanced network has only the endpoints that are configured, so none for clients or REST.
        AdvancedNetworkConfig network = config.getAdvancedNetworkConfig().setEnabled(true);
        network.setMemberEndpointConfig(new ServerSocketEndpointConfig()
                .setPort(port)
                .setPortAutoIncrement(false)
                .setReuseAddress(true));
        network.getMemberAddressProviderConfig()
                .setEnabled(true)
                .setImplementation(new Addresses(
                        new InetSocketAddress(node.bind().isAnyLocalAddress() ? host : node.bind(), port),
                        new InetSocketAddress(host, port)));
        JoinConfig join = network.getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(true);
        if (seed != null) {
            join.getTcpIpConfig().addMember(Endpoint.authority(seed.getAddress().getHostAddress(), seed.getPort()));
        }
        return config;
    }

    private record Addresses(InetSocketAddress bound, InetSocketAddress advertised) implements MemberAddressProvider {
        @Override
        public InetSocketAddress getBindAddress() {
            return bound;
        }

        @Override
        public InetSocketAddress getBindAddress(EndpointQualifier qualifier) {
            return bound;
        }

        @Override
        public InetSocketAddress getPublicAddress() {
            return advertised;
        }

        @Override
        public InetSocketAddress getPublicAddress(EndpointQualifier qualifier) {
            return advertised;
        }
    }
}
