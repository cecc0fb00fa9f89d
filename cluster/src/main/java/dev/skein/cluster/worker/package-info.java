/// The worker's role: it runs what an authenticated coordinator sends, and trades pages with its peers.
@NullMarked
package dev.skein.cluster.worker;

import org.jspecify.annotations.NullMarked;
