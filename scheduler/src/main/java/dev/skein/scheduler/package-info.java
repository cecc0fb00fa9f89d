/// Runs tasks on a fixed pool of threads, a morsel at a time, fairly between queries. Knows no SQL.
@NullMarked
package dev.skein.scheduler;

import org.jspecify.annotations.NullMarked;
