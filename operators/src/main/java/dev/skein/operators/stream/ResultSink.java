package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.OrderedStream;
import dev.skein.exchange.spool.Spool;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Streams rows, in their order, to a reader that sets the pace.
public final class ResultSink extends SpoolSink {
    private final OrderedStream stream;

    public ResultSink(Spool spool, OrderedStream stream) {
        super(spool);
        this.stream = stream;
    }

    @Override
    public boolean takesMorselsInAnyOrder() {
        return false;
    }

    @Override
    public void beginMorsel(long morsel) {
        stream.open(morsel);
    }

    @Override
    public Writer newWriter() {
        return new Appender() {
            @Override
            public void accept(long morsel, Batch batch) {
                super.accept(morsel, batch);
                stream.signal();
            }

            @Override
            public void endMorsel(long morsel) {
                super.endMorsel(morsel);
                stream.seal(morsel);
            }

            @Override
            public @Nullable CompletableFuture<?> backPressure(long morsel) {
                return stream.backPressure(morsel);
            }
        };
    }
}
