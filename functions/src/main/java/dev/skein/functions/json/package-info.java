/// JSON, read in place from its UTF-8 text.
@NullMarked
package dev.skein.functions.json;

import org.jspecify.annotations.NullMarked;
