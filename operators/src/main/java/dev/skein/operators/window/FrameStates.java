package dev.skein.operators.window;

import dev.skein.core.vector.Vector;

/// Computes some of an aggregate's states over frames, for one task.
interface FrameStates {
    /// The states of the first `count` frames, valid until the next call.
    Vector[] of(Frames frames, int count);
}
