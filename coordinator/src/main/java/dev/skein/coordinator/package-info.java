/// Sessions, the catalog and the life of a query: all that lies between a statement's text and the workers.
@NullMarked
package dev.skein.coordinator;

import org.jspecify.annotations.NullMarked;
