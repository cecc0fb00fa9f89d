/// What the clients' and the nodes' endpoints share: listening, tokens, TLS, error codes and memory.
@NullMarked
package dev.skein.exchange.flight;

import org.jspecify.annotations.NullMarked;
