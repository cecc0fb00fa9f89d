package dev.skein.operators.shuffle;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.shuffle.Channel;
import dev.skein.operators.Sink;
import dev.skein.operators.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A sink that writes to a channel's spool: it waits for consumers that lag, and tells them when it has finished.
public record SendingSink(Sink sink, Channel channel) implements Sink {
    @Override
    public Writer newWriter() {
        Writer writer = sink.newWriter();
        return new Writer() {
            @Override
            public void accept(long morsel, Batch batch) {
                writer.accept(morsel, batch);
            }

            @Override
            public void endMorsel(long morsel) {
                writer.endMorsel(morsel);
            }

            @Override
            public @Nullable CompletableFuture<?> backPressure(long morsel) {
                return channel.backPressure();
            }
        };
    }

    @Override
    public List<Supplier<Step>> finishingSteps() {
        List<Supplier<Step>> steps = new ArrayList<>(sink.finishingSteps());
        steps.add(() -> {
            channel.finish();
            return Step.NONE;
        });
        return steps;
    }

    @Override
    public boolean wants(long morsel) {
        return sink.wants(morsel);
    }

    @Override
    public boolean takesMorselsInAnyOrder() {
        return sink.takesMorselsInAnyOrder();
    }
}
