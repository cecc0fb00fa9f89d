package dev.skein.storage.table;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// The columns of a table of several files: all that any file has, matched by name whatever its case. A column takes
/// the type of its widest file, if that holds the others' values as they are.
final class MergedSchema {
    static final int ABSENT = -1;

    /// In each list, a type holds the values of those before it.
    private static final List<List<Type>> WIDENINGS = List.of(
            List.of(Type.TINYINT, Type.SMALLINT, Type.INTEGER, Type.BIGINT),
            List.of(Type.UTINYINT, Type.USMALLINT, Type.UINTEGER, Type.UBIGINT),
            List.of(Type.UTINYINT, Type.SMALLINT, Type.INTEGER),
            List.of(Type.UTINYINT, Type.USMALLINT, Type.INTEGER),
            List.of(Type.UTINYINT, Type.USMALLINT, Type.UINTEGER, Type.BIGINT),
            List.of(Type.FLOAT, Type.DOUBLE));

    private final List<Field> columns = new ArrayList<>();
    /// The file that gave each column its type.
    private final List<CachedFile> origins = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    MergedSchema(List<CachedFile> files) {
        for (CachedFile file : files) {
            file.fields().forEach(field -> add(field, file));
        }
    }

    List<Field> columns() {
        return List.copyOf(columns);
    }

    /// The file's column for each of the table's.
    int[] columnsOf(CachedFile file) {
        int[] result = new int[columns.size()];
        Arrays.fill(result, ABSENT);
        for (int column = 0; column < file.fields().size(); column++) {
            result[position(file.fields().get(column))] = column;
        }
        return result;
    }

    private int position(Field field) {
        return positions.computeIfAbsent(field.name().toLowerCase(Locale.ROOT), _ -> columns.size());
    }

    private void add(Field field, CachedFile file) {
        int position = position(field);
        if (position == columns.size()) {
            columns.add(field);
            origins.add(file);
            return;
        }
        Field known = columns.get(position);
        if (known.unsupportedType() != null || holds(known.type(), field.type())) {
            return;
        }
        if (field.unsupportedType() == null && !holds(field.type(), known.type())) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT,
                    "Column \"%s\" is %s in %s but %s in %s, so the files cannot form one table"
                            .formatted(
                                    known.name(),
                                    known.type(),
                                    origins.get(position).file().identity().path(),
                                    field.type(),
                                    file.file().identity().path()));
        }
        columns.set(position, new Field(known.name(), field.type(), field.unsupportedType()));
        origins.set(position, file);
    }

    private static boolean holds(Type wide, Type narrow) {
        if (wide.isDecimal() && narrow.isDecimal()) {
            return wide.scale() == narrow.scale() && wide.precision() >= narrow.precision();
        }
        return wide.equals(narrow)
                || WIDENINGS.stream()
                        .anyMatch(types -> types.contains(narrow) && types.indexOf(narrow) < types.indexOf(wide));
    }
}
