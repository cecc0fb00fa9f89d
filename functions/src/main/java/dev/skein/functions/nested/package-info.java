/// LIST, STRUCT and MAP values, each of which is one byte string.
///
/// - To read one: `Nested`. To make one: `NestedBuilder`, which a row function gets from `Result.list`.
/// - To turn a batch of lists into vectors and back: `ElementCursor`, `Elements` and `ListCollector`.
/// - To declare a function: a parameter `Overload.LIST`, `STRUCT` or `MAP` takes any such type, and a `Typing`
///   settles the result. A `BatchFunction` takes whole vectors, and so any number of arguments of any type.
/// - To compare or order values: `SortKeys`.
@NullMarked
package dev.skein.functions.nested;

import org.jspecify.annotations.NullMarked;
