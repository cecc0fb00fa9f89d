/// What nodes say to each other over Flight, and the connections that carry it.
@NullMarked
package dev.skein.cluster.wire;

import org.jspecify.annotations.NullMarked;
