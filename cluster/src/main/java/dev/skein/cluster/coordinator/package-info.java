/// The coordinator's side of a cluster: it challenges the workers that appear, starts queries on them, and merges
/// their answers.
@NullMarked
package dev.skein.cluster.coordinator;

import org.jspecify.annotations.NullMarked;
