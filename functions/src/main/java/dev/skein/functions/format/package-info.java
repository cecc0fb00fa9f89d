/// Values laid out for people: `printf`, `format`, sizes and bars.
@NullMarked
package dev.skein.functions.format;

import org.jspecify.annotations.NullMarked;
