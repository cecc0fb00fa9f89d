package dev.skein.server;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import io.netty.handler.codec.http.HttpResponseStatus;

/// A failure as HTTP reports it.
record Refusal(HttpResponseStatus status, ErrorCode code, String message) {
    static Refusal of(SkeinException failure) {
        HttpResponseStatus status = switch (failure.code()) {
            case SYNTAX, BINDER, UNSUPPORTED, CONVERSION, OVERFLOW, INVALID_INPUT, LIMIT_EXCEEDED ->
                HttpResponseStatus.BAD_REQUEST;
            case NOT_ALLOWED -> HttpResponseStatus.FORBIDDEN;
            case CANCELLED -> HttpResponseStatus.CONFLICT;
            case IO -> HttpResponseStatus.UNPROCESSABLE_ENTITY;
            case OUT_OF_MEMORY, WORKER_LOST -> HttpResponseStatus.SERVICE_UNAVAILABLE;
            case TIMEOUT -> HttpResponseStatus.GATEWAY_TIMEOUT;
            case INTERNAL -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
        };
        return new Refusal(status, failure.code(), failure.getMessage());
    }

    static Refusal invalid(HttpResponseStatus status, String message) {
        return new Refusal(status, ErrorCode.INVALID_INPUT, message);
    }
}
