/// Aggregate functions. Each is a few [dev.skein.functions.aggregate.State]s, which calls share and which merge across
/// threads as ordinary columns, and a last step that makes the result from them.
@NullMarked
package dev.skein.functions.aggregate;

import org.jspecify.annotations.NullMarked;
