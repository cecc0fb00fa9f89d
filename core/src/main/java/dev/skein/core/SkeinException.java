package dev.skein.core;

import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/// The one exception that Skein reports: a code, and a message written for the user.
public final class SkeinException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    public SkeinException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public SkeinException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /// Gives any failure a code.
    public static SkeinException from(Throwable failure) {
        return switch (failure) {
            case SkeinException coded -> coded;
            case CompletionException wrapper when wrapper.getCause() != null -> from(wrapper.getCause());
            case OutOfMemoryError _ -> new SkeinException(ErrorCode.OUT_OF_MEMORY, "The Java heap is full", failure);
            default -> new SkeinException(ErrorCode.INTERNAL, "Internal error: " + failure, failure);
        };
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
