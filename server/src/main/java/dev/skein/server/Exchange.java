package dev.skein.server;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.server.format.ResultFormat;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/// One request and its answer. The answer is written by one thread, which is rarely the network's.
final class Exchange {
    private static final int CANCELLATION_POLL_MILLIS = 20;

    private final Channel channel;
    private final HttpRequest request;
    private final HttpHeaders headers = new DefaultHttpHeaders();
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private final Cancellation departure = new Cancellation();
    private volatile boolean keepAlive;
    private volatile boolean answered;

    /// The last piece handed to the network; null until the status has been sent.
    private @Nullable ChannelFuture sending;

    Exchange(Channel channel, HttpRequest request) {
        this.channel = channel;
        this.request = request;
        this.keepAlive = HttpUtil.isKeepAlive(request) && isChunkingKnown();
    }

    HttpRequest request() {
        return request;
    }

    HttpHeaders responseHeaders() {
        return headers;
    }

    void closeAfterwards() {
        keepAlive = false;
    }

    boolean leavesConnectionFree() {
        return answered && keepAlive;
    }

    void clientLeft() {
        departure.cancel(clientGone());
    }

    /// Cancels `work` if the client goes away.
    void tie(Cancellation work) {
        departure.onCancel(() -> work.cancel(clientGone()));
    }

    void send(HttpResponseStatus status, String contentType, byte[] body) {
        headers.set(HttpHeaderNames.CONTENT_TYPE, contentType);
        send(status, body);
    }

    void send(HttpResponseStatus status, byte[] body) {
        HttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        HttpUtil.setContentLength(response, body.length);
        end(withHeaders(response));
    }

    /// Sends the error or, once a status has gone out, breaks the connection, so that no part passes for the whole.
    void refuse(Refusal refusal) {
        if (sending == null) {
            if (refusal.status().equals(HttpResponseStatus.UNAUTHORIZED)) {
                headers.set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
            }
            send(refusal.status(), JsonBodies.MEDIA_TYPE, JsonBodies.error(refusal));
        } else if (channel.isOpen()) {
            if (!isChunkingKnown()) {
                // Without chunks an orderly close ends the body, so only a reset shows the failure.
                channel.config().setOption(ChannelOption.SO_LINGER, 0);
            }
            var _ = channel.close();
        }
    }

    /// The body of a successful answer, ended by [#finishBody]. No status is sent until 64 KB have been written. A
    /// write waits for a slow client, but not beyond the cancellation of `work`.
    OutputStream body(String contentType, Cancellation work) {
        headers.set(HttpHeaderNames.CONTENT_TYPE, contentType);
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (sending == null && held.size() + length < ResultFormat.HELD_BYTES) {
                    held.write(bytes, offset, length);
                } else {
                    sendPiece(bytes, offset, length, work);
                }
            }
        };
    }

    void finishBody() {
        if (sending == null) {
            send(HttpResponseStatus.OK, held.toByteArray());
        } else {
            end(LastHttpContent.EMPTY_LAST_CONTENT);
        }
    }

    private void sendPiece(byte[] bytes, int offset, int length, Cancellation work) {
        ChannelFuture previous = sending;
        if (previous == null) {
            HttpResponse response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
            HttpUtil.setTransferEncodingChunked(response, isChunkingKnown());
            var _ = channel.write(withHeaders(response));
        } else {
            while (!previous.awaitUninterruptibly(CANCELLATION_POLL_MILLIS)) {
                work.check();
            }
            if (!previous.isSuccess()) {
                throw clientGone();
            }
        }
        ByteBuf piece = channel.alloc().ioBuffer(held.size() + length);
        piece.writeBytes(held.toByteArray()).writeBytes(bytes, offset, length);
        held.reset();
        sending = channel.writeAndFlush(new DefaultHttpContent(piece));
    }

    private HttpResponse withHeaders(HttpResponse response) {
        response.headers().add(headers).set("X-Content-Type-Options", "nosniff");
        HttpUtil.setKeepAlive(response, keepAlive);
        return response;
    }

    /// On the network's thread, so that the next request cannot arrive between the last byte and the flag.
    private void end(HttpObject last) {
        channel.eventLoop().execute(() -> {
            answered = true;
            ChannelFuture written = channel.writeAndFlush(last);
            if (!keepAlive) {
                var _ = written.addListener(ChannelFutureListener.CLOSE);
            }
        });
    }

    private boolean isChunkingKnown() {
        return !request.protocolVersion().equals(HttpVersion.HTTP_1_0);
    }

    private static SkeinException clientGone() {
        return new SkeinException(ErrorCode.CANCELLED, "The client closed its connection");
    }
}
