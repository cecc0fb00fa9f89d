/// Arrow Flight SQL, for the stock JDBC, ADBC and ODBC drivers.
@NullMarked
package dev.skein.server.flight;

import org.jspecify.annotations.NullMarked;
