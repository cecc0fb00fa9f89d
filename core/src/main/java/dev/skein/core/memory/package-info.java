/// The memory budget, and the off-heap blocks that hold everything long-lived: cache, hash tables and spools.
@NullMarked
package dev.skein.core.memory;

import org.jspecify.annotations.NullMarked;
