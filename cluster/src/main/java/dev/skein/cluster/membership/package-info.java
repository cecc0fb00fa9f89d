/// Who is in the cluster, and who has stopped answering. This is the only package that knows Hazelcast.
@NullMarked
package dev.skein.cluster.membership;

import org.jspecify.annotations.NullMarked;
