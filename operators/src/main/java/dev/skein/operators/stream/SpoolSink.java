package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.Sink;

/// Keeps all rows in their order, with a partition for each morsel.
public class SpoolSink implements Sink {
    private final Spool spool;

    public SpoolSink(Spool spool) {
        this.spool = spool;
    }

    public final Spool spool() {
        return spool;
    }

    @Override
    public Writer newWriter() {
        return new Appender();
    }

    protected class Appender implements Writer {
        private final SpoolWriter writer = spool.newWriter();

        protected Appender() {}

        @Override
        public void accept(long morsel, Batch batch) {
            writer.append(morsel, batch);
        }

        @Override
        public void endMorsel(long morsel) {
            writer.flush();
        }
    }
}
