package dev.skein.worker;

import dev.skein.core.vector.Batch;
import dev.skein.operators.Operator;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.worker.QueryResources.Meter;
import java.util.List;
import java.util.function.Supplier;

/// One task's reader, operators and writer. Level 0 is the reader, and level `n` the `n`th operator.
final class Driver implements AutoCloseable {
    private final PipelineRun.Shared shared;
    private final Operator[] operators;
    private final Sink.Writer writer;
    private final Source.Reader reader;
    private final long[] rows;
    /// By level, and last the writer's.
    private final long[] nanos;
    /// The deepest level that may have more output for its current input.
    private int level;

    private long clock;

    Driver(PipelineRun.Shared shared, Sink.Writer writer) {
        this.shared = shared;
        this.operators = shared.operators().stream().map(Supplier::get).toArray(Operator[]::new);
        this.writer = writer;
        this.reader = shared.source().newReader();
        this.rows = new long[operators.length + 1];
        this.nanos = new long[operators.length + 2];
    }

    Sink.Writer writer() {
        return writer;
    }

    void open(long sourceMorsel) {
        startClock();
        reader.open(sourceMorsel);
        charge(0);
        level = 0;
    }

    /// Takes one batch as far as it gets. False at the end of the morsel.
    boolean advance(long morsel) {
        startClock();
        Batch batch;
        while (true) {
            batch = level == 0 ? reader.next() : operators[level - 1].next();
            charge(level);
            if (batch != null) {
                break;
            }
            if (level == 0) {
                return false;
            }
            level--;
        }
        while (batch.rowCount() > 0) {
            rows[level] += batch.rowCount();
            if (level == operators.length) {
                writer.accept(morsel, batch);
                charge(level + 1);
                break;
            }
            batch = operators[level].push(batch);
            charge(level + 1);
            if (batch == null) {
                break;
            }
            level++;
        }
        return true;
    }

    private void startClock() {
        if (shared.timed()) {
            clock = System.nanoTime();
        }
    }

    private void charge(int part) {
        if (shared.timed()) {
            long now = System.nanoTime();
            nanos[part] += now - clock;
            clock = now;
        }
    }

    @Override
    public void close() {
        reader.close();
        List<Pipeline.Link> links = shared.branch().links();
        for (int index = 0; index < rows.length; index++) {
            Meter meter = index == 0
                    ? shared.branch().sourceMeter()
                    : links.get(index - 1).meter();
            meter.rows().add(rows[index]);
            meter.nanos().add(nanos[index]);
        }
        shared.pipeline().sinkMeter().nanos().add(nanos[rows.length]);
    }
}
