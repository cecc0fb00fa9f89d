package dev.skein.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.exchange.flight.Listener;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AttachmentTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Token SECRET = new Token("right");

    private final NodeOptions node = new NodeOptions(LOOPBACK, LOOPBACK.getHostAddress(), 0, SECRET, null, "1.0");
    private final FlightMemory memory = new FlightMemory(new MemoryBudget(1 << 20).account("The test"));

    /// What a server that lets every call in answers to a challenge.
    private interface Answerer {
        Message.Welcome answer(Endpoint self, Message.Hello hello);
    }

    @Test
    void workerThatProvesTheTokenIsAdmitted() throws InterruptedException {
        assertThat(attach((self, hello) -> new Message.Welcome(hello.version(), self.proof(SECRET, hello.challenge()))))
                .isEqualTo("admitted");
    }

    @Test
    void proofMustBeOfThisTokenThisChallengeAndThisAddress() throws InterruptedException {
        Endpoint other = new Endpoint("127.0.0.1", 1, "instance");
        for (Answerer wrong : List.<Answerer>of(
                (self, hello) ->
                        new Message.Welcome(hello.version(), self.proof(new Token("wrong"), hello.challenge())),
                (self, hello) -> new Message.Welcome(hello.version(), self.proof(SECRET, "an earlier challenge")),
                (self, hello) -> new Message.Welcome(hello.version(), self.bearerToken(SECRET)),
                (_, hello) -> new Message.Welcome(hello.version(), other.proof(SECRET, hello.challenge())))) {
            assertThat(attach(wrong)).contains("failed to prove");
        }
    }

    @Test
    void anotherVersionIsNamed() throws InterruptedException {
        assertThat(attach((self, hello) -> new Message.Welcome("2.0", self.proof(SECRET, hello.challenge()))))
                .startsWith("it runs Skein 2.0, and this coordinator 1.0");
    }

    private String attach(Answerer answerer) throws InterruptedException {
        CompletableFuture<Endpoint> self = new CompletableFuture<>();
        NoOpFlightProducer worker = new NoOpFlightProducer() {
            @Override
            public void doAction(CallContext context, Action action, StreamListener<Result> results) {
                Message.Hello hello = Frame.decode(action.getBody(), Message.Hello.class);
                WorkerInfo info = new WorkerInfo("worker", 1, 1, 0, 0, new WorkerInfo.Activity(0, 0, 0, 0));
                results.onNext(new Result(Frame.encode(answerer.answer(self.join(), hello))));
                results.onNext(new Result(Frame.encode(new Message.Status(info))));
                results.onCompleted();
            }
        };
        try (FlightServer server = new Listener(new InetSocketAddress(LOOPBACK, 0), null, null)
                .serveFlight(memory.allocator(), worker, _ -> {}, _ -> {})) {
            self.complete(new Endpoint(node.host(), server.getPort(), "instance"));
            try (Connection connection = new Connection(self.join(), node, memory)) {
                Attachment attachment = new Attachment(self.join(), connection);
                String refusal = "not admitted";
                try {
                    attachment.listen(node);
                } catch (SkeinException refused) {
                    refusal = refused.getMessage();
                }
                return attachment.takesQueries() ? "admitted" : refusal;
            }
        }
    }
}
