package dev.skein.worker;

import dev.skein.core.plan.OperatorProfile;
import dev.skein.exchange.shuffle.Mesh;
import java.util.Map;

/// What one remote worker did for one query.
///
/// @param operators by plan node id; empty unless the options asked for a profile
/// @param sent what it sent to other workers, by stage
/// @param shardsAdopted how many shards it took over from slower workers
public record WorkerReport(
        String worker, Map<Integer, OperatorProfile> operators, Map<Integer, Mesh.Traffic> sent, int shardsAdopted) {

    public long bytesSent() {
        return sent.values().stream().mapToLong(Mesh.Traffic::bytes).sum();
    }
}
