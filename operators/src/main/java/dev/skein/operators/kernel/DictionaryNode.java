package dev.skein.operators.kernel;

import dev.skein.core.SkeinException;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A term of one text column. While the column is dictionary-coded, and has brought enough rows to pay for it, the
/// term is computed once for each entry and looked up by code.
final class DictionaryNode extends Node {
    /// Bounds the waste when a dictionary's rows end early.
    private static final int ENTRIES_FOR_EACH_ROW = 4;

    private final Node rowByRow;
    private @Nullable EntryTable table;
    private @Nullable Dictionary dictionary;
    private long rowsSeen;
    private State state = State.WAITING;

    private enum State {
        WAITING,
        READY,
        /// Some entry fails, and perhaps no row uses it.
        REFUSED
    }

    DictionaryNode(Scope scope, Term term) {
        super(scope, term);
        rowByRow = scope.create(term);
    }

    static boolean suits(Term term) {
        return term.soleTextColumn() >= 0
                && switch (term.operation) {
                    case Term.Call _ -> true;
                    case Term.Form form -> form != Term.Form.IS_NULL;
                    default -> false;
                };
    }

    @Override
    Vector compute(int count) {
        DictionaryVector coded = prepare();
        return coded == null ? rowByRow.value() : table().lookUp(coded, count, buffer);
    }

    @Override
    int select(int[] selected) {
        DictionaryVector coded = prepare();
        return coded == null ? rowByRow.select(selected) : table().select(coded, scope.rowCount(), selected);
    }

    @Override
    String describe() {
        return "once for each entry, while column " + term.soleTextColumn() + " has a dictionary";
    }

    @Override
    List<Node> parts() {
        return List.of(rowByRow);
    }

    /// The column, if the table answers for it.
    private @Nullable DictionaryVector prepare() {
        if (!(scope.batch().column(term.soleTextColumn()) instanceof DictionaryVector coded)) {
            return null;
        }
        if (coded.dictionary() != dictionary) {
            dictionary = coded.dictionary();
            rowsSeen = 0;
            state = State.WAITING;
        }
        rowsSeen += scope.rowCount();
        if (state == State.WAITING && coded.dictionary().size() <= ENTRIES_FOR_EACH_ROW * rowsSeen) {
            try {
                table().fill(coded.dictionary());
                state = State.READY;
            } catch (SkeinException failure) {
                state = State.REFUSED;
            }
        }
        return state == State.READY ? coded : null;
    }

    private EntryTable table() {
        if (table == null) {
            table = new EntryTable(term, scope.fuseAfterRows);
        }
        return table;
    }
}
