package dev.chargeonce.redis.wire;

import static dev.chargeonce.testkit.Conversation.client;
import static dev.chargeonce.testkit.Conversation.server;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.StepResult;
import dev.chargeonce.redis.clock.RedisClock;
import dev.chargeonce.redis.command.CommandTable;
import dev.chargeonce.redis.command.KeySpec;
import dev.chargeonce.redis.store.Connections;
import dev.chargeonce.testkit.Conversation;
import dev.chargeonce.testkit.TransparencyContract;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;

class RedisTransparencyTest extends TransparencyContract {
    private static Protocol protocol() {
        List<KeySpec> firstWord = List.of(new KeySpec(new KeySpec.Begin(1, null), new KeySpec.Range(0, 1, 0)));
        List<KeySpec> counted = List.of(new KeySpec(new KeySpec.Begin(2, null), new KeySpec.Counted(0, 1, 1)));
        CommandTable commands = new CommandTable();
        commands.learn(List.of(
                new CommandTable.Entry("get", false, false, false, firstWord),
                new CommandTable.Entry("set", true, false, false, firstWord),
                new CommandTable.Entry("eval", false, false, false, counted)));
        return new RedisProtocol(
                commands, new RedisClock("redis", new Connections("redis", () -> new InetSocketAddress(0), "")), null);
    }

    private static String bulk(String text) {
        return "$" + text.length() + "\r\n" + text + "\r\n";
    }

    private static String array(String... words) {
        return "*" + words.length + "\r\n"
                + Stream.of(words).map(RedisTransparencyTest::bulk).collect(joining());
    }

    private static Conversation talk(List<StepResult> steps, Conversation.Turn... turns) {
        return new Conversation(protocol(), List.of(turns), steps);
    }

    @Override
    protected List<Conversation> carrying(byte[] content) {
        String text = new String(content, ISO_8859_1);
        String push = ">2\r\n" + bulk("invalidate") + array(text);
        return List.of(
                talk(
                        List.of(StepResult.DONE, StepResult.FAILED),
                        client(array("SET", text, text) + array("GET", text) + "*0\r\nset a \"b c\"\r\n"),
                        server("+OK\r\n" + bulk(text) + "-ERR no\r\n")),
                talk(
                        List.of(StepResult.DONE),
                        client(array("MULTI") + array("GET", text) + array("SET", "a", text) + array("EXEC")),
                        server("+OK\r\n+QUEUED\r\n+QUEUED\r\n*2\r\n$-1\r\n" + push + "+OK\r\n")),
                talk(
                        List.of(StepResult.DONE, StepResult.FAILED),
                        client(array("EVAL", "redis.call(ARGV[1])", "1", text, text)
                                .repeat(2)),
                        server(push + "|1\r\n+ttl\r\n*1\r\n:1\r\n%2\r\n" + bulk(text)
                                + "~3\r\n,1.5\r\n#t\r\n|0\r\n_\r\n"
                                + "(1\r\n*3\r\n*0\r\n*-1\r\n=5\r\ntxt:a\r\n|0\r\n!3\r\nERR\r\n")),
                talk(
                        List.of(StepResult.DONE),
                        client(array("SUBSCRIBE", text) + array("UNSUBSCRIBE") + array("SET", "a", "b")),
                        server(array("subscribe", text, "1") + array("message", text, text)
                                + array("unsubscribe", text, "0") + "+OK\r\n")));
    }
}
