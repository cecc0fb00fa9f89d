/// Columns in off-heap memory, and the loops that filter them and move them into vectors. A cached chunk and one that
/// is being decoded from a file use the same forms.
@NullMarked
package dev.skein.storage.column;

import org.jspecify.annotations.NullMarked;
