/// What a function's author needs: how to declare overloads, and the contract between a method and its kernel.
@NullMarked
package dev.skein.functions.define;

import org.jspecify.annotations.NullMarked;
