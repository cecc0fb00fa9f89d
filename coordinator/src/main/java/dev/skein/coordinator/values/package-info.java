/// SQL's types and values as clients see them: the codes of JDBC and ODBC, and Java objects. Free of Arrow.
@NullMarked
package dev.skein.coordinator.values;

import org.jspecify.annotations.NullMarked;
