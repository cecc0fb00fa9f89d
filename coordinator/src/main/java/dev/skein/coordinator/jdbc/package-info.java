/// The embedded JDBC driver. It reads the engine's own batches, so it needs neither Arrow nor JVM flags.
///
/// The classes that implement JDBC's interfaces are abstract, and hold only what Skein supports. [Completion] adds
/// the hundreds of methods that are left.
@NullMarked
package dev.skein.coordinator.jdbc;

import org.jspecify.annotations.NullMarked;
