/// Regular expressions in RE2's syntax, matched in time linear in the text.
@NullMarked
package dev.skein.functions.regex;

import org.jspecify.annotations.NullMarked;
