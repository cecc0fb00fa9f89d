package dev.skein.cluster.membership;

import com.hazelcast.cluster.InitialMembershipEvent;
import com.hazelcast.cluster.InitialMembershipListener;
import com.hazelcast.cluster.Member;
import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One node's place in the list of members. The list is only a hint, since anyone who can reach a cluster port may be
/// able to change it: a worker that appears in it must still pass the coordinator's challenge.
public final class Membership implements AutoCloseable {
    private static final String ENDPOINT = "skein.worker";

    private final HazelcastInstance hazelcast;

    private Membership(NodeOptions node, int port, @Nullable InetSocketAddress seed, @Nullable Endpoint worker) {
        try {
            InetAddress host =
                    InetAddress.getByAddress(InetAddress.getByName(node.host()).getAddress());
            Config config = MemberConfig.of(node, host, port, seed);
            if (worker != null) {
                config.getMemberAttributeConfig().setAttribute(ENDPOINT, worker.encode());
            }
            hazelcast = Hazelcast.newHazelcastInstance(config);
        } catch (UnknownHostException | RuntimeException failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new SkeinException(
                    ErrorCode.IO,
                    "Cannot start a cluster member on %s: %s"
                            .formatted(Endpoint.authority(node.host(), port), cause.getMessage()));
        }
    }

    /// Founds a cluster, as its coordinator.
    public static Membership found(NodeOptions node) {
        return new Membership(node, node.clusterPort(), null, null);
    }

    /// Joins as a worker. If the member at `seed` refuses it, it finds itself alone.
    static Membership join(NodeOptions node, int port, InetSocketAddress seed, Endpoint worker) {
        return new Membership(node, port, seed, worker);
    }

    public int port() {
        return hazelcast.getCluster().getLocalMember().getAddress().getPort();
    }

    /// Gives the listed workers to `listener` now and after every change, one call at a time.
    public void watchWorkers(Consumer<Set<Endpoint>> listener) {
        hazelcast.getCluster().addMembershipListener(new InitialMembershipListener() {
            @Override
            public void init(InitialMembershipEvent event) {
                changed();
            }

            @Override
            public void memberAdded(MembershipEvent event) {
                changed();
            }

            @Override
            public void memberRemoved(MembershipEvent event) {
                changed();
            }

            private synchronized void changed() {
                listener.accept(hazelcast.getCluster().getMembers().stream()
                        .flatMap(member -> Endpoint.decode(member.getAttribute(ENDPOINT)).stream())
                        .collect(Collectors.toSet()));
            }
        });
    }

    /// The cluster port of the member that is no worker, if there is one.
    @Nullable
    InetSocketAddress coordinator() {
        if (hazelcast.getLifecycleService().isRunning()) {
            for (Member member : hazelcast.getCluster().getMembers()) {
                if (member.getAttribute(ENDPOINT) == null) {
                    return InetSocketAddress.createUnresolved(
                            member.getAddress().getHost(), member.getAddress().getPort());
                }
            }
        }
        return null;
    }

    /// There is no data to hand over, so it does not wait for the others.
    @Override
    public void close() {
        hazelcast.getLifecycleService().terminate();
    }
}
