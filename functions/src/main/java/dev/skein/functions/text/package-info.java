/// Functions on UTF-8 text. They may read up to 16 bytes past the end of a value, as vectors allow.
@NullMarked
package dev.skein.functions.text;

import org.jspecify.annotations.NullMarked;
