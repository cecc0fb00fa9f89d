/// Batches in Arrow's format. Only [dev.skein.exchange.arrow.ArrowSupport] may be used without loading Arrow.
@NullMarked
package dev.skein.exchange.arrow;

import org.jspecify.annotations.NullMarked;
