package dev.skein.storage.parquet.footer;

import static dev.skein.storage.parquet.encoding.FormatException.require;
import static dev.skein.storage.parquet.encoding.FormatException.required;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.skein.core.ErrorCode;
import dev.skein.core.type.Field;
import dev.skein.storage.RowBlock;
import dev.skein.storage.file.FileErrors;
import dev.skein.storage.file.FileIdentity;
import dev.skein.storage.file.OpenFile;
import dev.skein.storage.parquet.encoding.FormatException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/// Reads and checks the footer of one version of a file.
public final class FooterReader {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL = 8;
    /// Parsed, a footer takes about ten times its size.
    private static final long MAX_FOOTER_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private static final long MAX_FILE_ROWS = (long) RowBlock.MAX_ROWS << 20;

    private final FileMetaData metadata;
    private final List<SchemaElement> schema;
    private final long dataEnd;
    private final List<RowGroup> groups;
    private final Map<String, Integer> copies = new HashMap<>();
    private int nextElement = 1;
    private int nextLeaf;

    private FooterReader(FileMetaData metadata, long dataEnd) {
        this.metadata = metadata;
        this.schema = required(metadata.getSchema());
        this.dataEnd = dataEnd;
        this.groups = required(metadata.getRow_groups()).stream()
                .filter(group -> group.getNum_rows() != 0)
                .toList();
    }

    public static Footer read(FileIdentity identity) {
        try (OpenFile file = new OpenFile(identity)) {
            int length = footerLength(file);
            long start = identity.size() - TAIL - length;
            Footer footer = new FooterReader(parse(file.read(start, length)), start).footer();
            identity.requireCurrent();
            return footer;
        } catch (FormatException failure) {
            throw failure.in(identity, "the footer");
        }
    }

    private static int footerLength(OpenFile file) {
        FileIdentity identity = file.identity();
        long size = identity.size();
        byte[] tail = size < MAGIC.length() + TAIL ? new byte[TAIL] : file.read(size - TAIL, TAIL);
        String magic = new String(tail, Integer.BYTES, MAGIC.length(), ISO_8859_1);
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw encrypted();
        }
        if (!magic.equals(MAGIC)) {
            String head = new String(file.read(0, (int) Math.min(size, MAGIC.length())), ISO_8859_1);
            String problem =
                    size == 0 ? "it is empty" : head.equals(MAGIC) ? "it is truncated" : "it is not a Parquet file";
            identity.requireCurrent();
            throw FileErrors.unreadable(identity.path(), problem);
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        require(length > 0 && length <= size - TAIL - MAGIC.length(), "its length is wrong");
        if (length > MAX_FOOTER_BYTES) {
            throw new FormatException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "it is larger than %d MB. Raise --memory, or write larger row groups"
                            .formatted(MAX_FOOTER_BYTES >> 20));
        }
        return length;
    }

    private static FileMetaData parse(byte[] bytes) {
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(bytes), bytes.length);
        } catch (IOException | RuntimeException | StackOverflowError _) {
            // Thrift skips unknown fields recursively, however deep they nest.
            throw new FormatException("it is damaged");
        }
    }

    private static FormatException encrypted() {
        return new FormatException(ErrorCode.UNSUPPORTED, "encrypted Parquet is not supported. Decrypt the file first");
    }

    private Footer footer() {
        if (metadata.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        List<Integer> groupRows = groupRows();
        require(schema.size() > 1, "it has no columns");
        List<Footer.Column> columns = new ArrayList<>();
        for (int i = schema.getFirst().getNum_children(); i > 0; i--) {
            columns.add(column());
        }
        require(nextElement == schema.size(), "its schema is not a tree");
        return new Footer(List.copyOf(columns), groupRows);
    }

    private List<Integer> groupRows() {
        long total = 0;
        for (RowGroup group : groups) {
            require(group.getNum_rows() > 0, "a row group has a negative number of rows");
            total += group.getNum_rows();
            if (group.getNum_rows() > Integer.MAX_VALUE || total > MAX_FILE_ROWS) {
                throw new FormatException(
                        ErrorCode.LIMIT_EXCEEDED, "it claims more than 2^31 rows in a row group, or 2^37 in all");
            }
        }
        return groups.stream().map(group -> (int) group.getNum_rows()).toList();
    }

    private Footer.Column column() {
        int leaf = nextLeaf;
        SchemaElement element = skipSubtree();
        String name = uniqueName(required(element.getName()));
        if (element.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return new Footer.Column(Field.unsupported(name, "LIST"), null);
        }
        StoredType stored = isLeaf(element) ? TypeMapping.of(element) : null;
        if (stored == null) {
            return new Footer.Column(Field.unsupported(name, TypeMapping.describe(element)), null);
        }
        boolean optional = element.getRepetition_type() != FieldRepetitionType.REQUIRED;
        ColumnChunks chunks = new ColumnChunks(name, stored, optional, groups.size());
        ColumnOrder order = leaf < metadata.getColumn_ordersSize()
                ? required(metadata.getColumn_orders()).get(leaf)
                : null;
        FooterBounds bounds = new FooterBounds(stored, order, metadata.getCreated_by());
        for (int group = 0; group < groups.size(); group++) {
            ColumnMetaData chunk = chunk(groups.get(group), leaf);
            chunks.set(group, chunk, dataEnd, bounds.of(chunk.getStatistics(), (int) chunk.getNum_values()));
        }
        return new Footer.Column(new Field(name, stored.type()), chunks);
    }

    private static ColumnMetaData chunk(RowGroup group, int leaf) {
        require(leaf < group.getColumnsSize(), "a column is missing");
        ColumnChunk chunk = required(group.getColumns()).get(leaf);
        String otherFile = chunk.getFile_path();
        if (otherFile != null && !otherFile.isEmpty()) {
            throw new FormatException(ErrorCode.UNSUPPORTED, "its columns are in other files. Read those instead");
        }
        ColumnMetaData details = required(chunk.getMeta_data());
        require(details.getNum_values() == group.getNum_rows(), "a column has the wrong number of rows");
        return details;
    }

    /// Moves over a top-level column and all that it nests, and returns its own element.
    private SchemaElement skipSubtree() {
        int first = nextElement;
        for (long open = 1; open > 0; open--) {
            require(nextElement < schema.size(), "its schema is not a tree");
            SchemaElement element = schema.get(nextElement++);
            open += Math.max(0, element.getNum_children());
            nextLeaf += isLeaf(element) ? 1 : 0;
        }
        return schema.get(first);
    }

    private static boolean isLeaf(SchemaElement element) {
        return element.getNum_children() <= 0 && element.isSetType();
    }

    /// SQL's names ignore case, so a second `a` or `A` becomes `a_1`.
    private String uniqueName(String stored) {
        String name = stored;
        while (copies.putIfAbsent(name.toLowerCase(Locale.ROOT), 0) != null) {
            name = stored + "_" + copies.merge(stored.toLowerCase(Locale.ROOT), 1, Integer::sum);
        }
        return name;
    }
}
