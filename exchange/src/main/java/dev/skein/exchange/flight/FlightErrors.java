package dev.skein.exchange.flight;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightRuntimeException;
import org.jspecify.annotations.Nullable;

/// Skein's errors as Flight's: the nearest status, and a description that starts with the code.
public final class FlightErrors {
    /// A description travels in a header, and clients accept 8 KB of those. A character may take nine bytes there.
    private static final int MAX_MESSAGE_CHARACTERS = 700;

    private FlightErrors() {}

    public static FlightRuntimeException toFlight(Throwable failure) {
        if (failure instanceof FlightRuntimeException flight) {
            return flight;
        }
        SkeinException coded = SkeinException.from(failure);
        String message = coded.getMessage();
        if (message.length() > MAX_MESSAGE_CHARACTERS) {
            message = message.substring(0, message.offsetByCodePoints(MAX_MESSAGE_CHARACTERS, -1)) + "…";
        }
        return statusOf(coded.code())
                .withDescription(coded.code() + ": " + message)
                .toRuntimeException();
    }

    /// The error that a Skein endpoint sent, or null if the call failed in some other way.
    public static @Nullable SkeinException fromFlight(FlightRuntimeException failure) {
        String description = String.valueOf(failure.status().description());
        for (ErrorCode code : ErrorCode.values()) {
            String prefix = code + ": ";
            if (description.startsWith(prefix)) {
                return new SkeinException(code, description.substring(prefix.length()), failure);
            }
        }
        return null;
    }

    private static CallStatus statusOf(ErrorCode code) {
        return switch (code) {
            case SYNTAX, BINDER, CONVERSION, OVERFLOW, INVALID_INPUT -> CallStatus.INVALID_ARGUMENT;
            case UNSUPPORTED -> CallStatus.UNIMPLEMENTED;
            case NOT_ALLOWED -> CallStatus.UNAUTHORIZED;
            case LIMIT_EXCEEDED, OUT_OF_MEMORY -> CallStatus.RESOURCE_EXHAUSTED;
            case TIMEOUT -> CallStatus.TIMED_OUT;
            case CANCELLED -> CallStatus.CANCELLED;
            case WORKER_LOST -> CallStatus.UNAVAILABLE;
            case IO -> CallStatus.UNKNOWN;
            case INTERNAL -> CallStatus.INTERNAL;
        };
    }
}
