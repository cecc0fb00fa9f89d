/// SQL types, their physical layouts, and single values.
@NullMarked
package dev.skein.core.type;

import org.jspecify.annotations.NullMarked;
