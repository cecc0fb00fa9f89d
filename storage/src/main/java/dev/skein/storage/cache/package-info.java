/// Decoded columns that outlive the query that read them.
@NullMarked
package dev.skein.storage.cache;

import org.jspecify.annotations.NullMarked;
