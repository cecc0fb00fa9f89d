/// Moves a query's pages between its workers. A transport has only to carry parcels, in order, from each worker's
/// outboxes to the others' meshes.
@NullMarked
package dev.skein.exchange.shuffle;

import org.jspecify.annotations.NullMarked;
