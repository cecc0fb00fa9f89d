/// Dates, times, timestamps and intervals. The session's time zone is UTC.
@NullMarked
package dev.skein.functions.time;

import org.jspecify.annotations.NullMarked;
