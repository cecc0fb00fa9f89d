/// What the two roles of a cluster have in common.
@NullMarked
package dev.skein.cluster;

import org.jspecify.annotations.NullMarked;
