/// Writes a query's rows as a table, CSV, JSON or Arrow, for the server and the command alike.
@NullMarked
package dev.skein.server.format;

import org.jspecify.annotations.NullMarked;
