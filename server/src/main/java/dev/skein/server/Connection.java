package dev.skein.server;

import dev.skein.coordinator.Session;
import dev.skein.core.ErrorCode;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// Gathers one connection's requests, one at a time, and hands them to the routes. Runs on the network's thread.
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
    private static final Refusal TOO_LARGE = new Refusal(
            HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, ErrorCode.LIMIT_EXCEEDED, Session.TOO_LARGE_MESSAGE);
    private static final Refusal MALFORMED =
            Refusal.invalid(HttpResponseStatus.BAD_REQUEST, "The request is not HTTP, or its head is over 8 KB");

    private final Gate gate;
    private final Routes routes;
    private final Executor requests;
    private @Nullable Exchange current;
    private @Nullable Refusal refusal;

    /// Null unless the body of `current` is arriving.
    private @Nullable ByteArrayOutputStream body;

    Connection(Gate gate, Routes routes, Executor requests) {
        this.gate = gate;
        this.routes = routes;
        this.requests = requests;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (message instanceof HttpRequest request) {
            begin(context, request);
        }
        Exchange exchange = current;
        ByteArrayOutputStream received = body;
        if (exchange == null || received == null) {
            return;
        }
        if (message.decoderResult().isFailure()) {
            refuseAndClose(exchange, MALFORMED);
        } else if (message instanceof HttpContent content) {
            receive(exchange, received, content);
        }
    }

    private void begin(ChannelHandlerContext context, HttpRequest request) {
        if (current != null && !current.leavesConnectionFree()) {
            // A client that pipelines its requests repeats those that a closed connection left unanswered.
            current.closeAfterwards();
            return;
        }
        Exchange exchange = new Exchange(context.channel(), request);
        current = exchange;
        body = new ByteArrayOutputStream();
        if (request.decoderResult().isFailure()) {
            return;
        }
        refusal = gate.check(request);
        if (refusal == null && HttpUtil.getContentLength(request, 0L) > Session.MAX_STATEMENT_BYTES) {
            refusal = TOO_LARGE;
        }
        if (HttpUtil.is100ContinueExpected(request)) {
            if (refusal == null) {
                var _ = context.writeAndFlush(
                        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
            } else {
                refuseAndClose(exchange, refusal);
            }
        }
    }

    /// A refused body is read and dropped, since many clients look for an answer only once they have sent it all.
    private void receive(Exchange exchange, ByteArrayOutputStream received, HttpContent content) {
        if (refusal == null && received.size() + content.content().readableBytes() > Session.MAX_STATEMENT_BYTES) {
            refusal = TOO_LARGE;
        }
        if (refusal == null) {
            received.writeBytes(ByteBufUtil.getBytes(content.content()));
        }
        if (content instanceof LastHttpContent) {
            body = null;
            if (refusal == null) {
                requests.execute(() -> routes.handle(exchange, received.toByteArray()));
            } else {
                exchange.refuse(refusal);
            }
        }
    }

    private void refuseAndClose(Exchange exchange, Refusal why) {
        body = null;
        exchange.closeAfterwards();
        exchange.refuse(why);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (current != null) {
            current.clientLeft();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        boolean isAnswering = current != null && body == null && !current.leavesConnectionFree();
        if (event instanceof IdleStateEvent && !isAnswering) {
            var _ = context.close();
        }
    }

    /// What arrives here is a connection that its client has reset.
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        var _ = context.close();
    }
}
