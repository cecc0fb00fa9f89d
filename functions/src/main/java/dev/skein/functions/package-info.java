/// The registry of casts and scalar functions, and the rules that choose among their signatures.
@NullMarked
package dev.skein.functions;

import org.jspecify.annotations.NullMarked;
