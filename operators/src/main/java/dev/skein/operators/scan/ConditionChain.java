package dev.skein.operators.scan;

import dev.skein.storage.RowBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Runs a scan's conditions, cheapest rejection first by what it has measured, and rests join filters that reject
/// too little to pay for themselves.
final class ConditionChain {
    private static final int FIRST_REVIEW_WINDOWS = 4;
    private static final int REVIEW_WINDOWS = 64;
    private static final double USELESS_PASS_RATE = 0.75;
    /// Ageing takes a resting filter below this, which gives it another try.
    private static final double ROWS_TO_JUDGE_BY = 256;

    private final List<Condition> conditions;
    private final List<Condition> active = new ArrayList<>();
    private final ScanView view;
    private int windowsToReview = FIRST_REVIEW_WINDOWS;

    ConditionChain(List<Condition> conditions, OpenBlock block) {
        this.conditions = new ArrayList<>(conditions);
        this.view = new ScanView(block);
    }

    /// Chooses the conditions that a block needs. False if none of its rows can pass.
    boolean start(RowBlock block) {
        active.clear();
        for (Condition condition : conditions) {
            Condition.Verdict verdict = condition.judge(block);
            if (verdict == Condition.Verdict.NO_ROW) {
                return false;
            }
            if (verdict == Condition.Verdict.SOME_ROWS && !isUseless(condition)) {
                active.add(condition);
            }
        }
        return true;
    }

    /// Writes the rows that pass and returns how many there are. If all do, it may write nothing.
    int select(int start, int size, int[] rows) {
        if (--windowsToReview < 0) {
            review();
        }
        int count = size;
        long before = active.isEmpty() ? 0 : System.nanoTime();
        for (int index = 0; index < active.size() && count > 0; index++) {
            Condition condition = active.get(index);
            int passed =
                    count == size ? condition.select(view, start, size, rows) : condition.refine(view, rows, count);
            long after = System.nanoTime();
            condition.record(count, passed, after - before);
            before = after;
            count = passed;
        }
        return count;
    }

    private void review() {
        windowsToReview = REVIEW_WINDOWS;
        Comparator<Condition> order = Comparator.comparing((Condition condition) -> !condition.isMovable())
                .thenComparingDouble(Condition::rank);
        conditions.sort(order);
        active.sort(order);
        active.removeIf(ConditionChain::isUseless);
        conditions.forEach(Condition::age);
    }

    private static boolean isUseless(Condition condition) {
        return condition.isOptional()
                && condition.rowsSeen() >= ROWS_TO_JUDGE_BY
                && condition.passRate() > USELESS_PASS_RATE;
    }
}
