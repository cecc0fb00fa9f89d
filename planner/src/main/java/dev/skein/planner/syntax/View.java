package dev.skein.planner.syntax;

import java.util.List;

/// A stored query. It is bound anew on each use. `columns` rename its first columns.
public record View(String name, List<String> columns, Query query) {}
