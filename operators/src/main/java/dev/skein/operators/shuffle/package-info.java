/// The sinks that divide a stage's rows among workers.
@NullMarked
package dev.skein.operators.shuffle;

import org.jspecify.annotations.NullMarked;
