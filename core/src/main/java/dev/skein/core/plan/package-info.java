/// What the planner hands to workers: plain, immutable, serialisable records.
@NullMarked
package dev.skein.core.plan;

import org.jspecify.annotations.NullMarked;
