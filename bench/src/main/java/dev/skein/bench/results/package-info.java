/// Times the delivery of a large result to a client.
@NullMarked
package dev.skein.bench.results;

import org.jspecify.annotations.NullMarked;
