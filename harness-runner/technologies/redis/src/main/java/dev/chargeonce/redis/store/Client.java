package dev.chargeonce.redis.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.redis.resp.Words;
import dev.chargeonce.runtime.node.Probe;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;

/** One connection that has logged in. It speaks RESP 3, in which a map differs from a list. */
public final class Client implements AutoCloseable {
    private final Connection connection;

    public Client(InetSocketAddress address, String password) {
        connection = new Connection(() -> {
            try {
                return Probe.connect(address);
            } catch (IOException e) {
                throw new JedisConnectionException(e.getMessage(), e);
            }
        });
        try {
            call("HELLO", "3", "AUTH", "default", Words.ofText(password));
        } catch (JedisException e) {
            close();
            throw e;
        }
    }

    /** Takes words with one Latin-1 character for each byte, and returns the reply as Jedis reads it. */
    public @Nullable Object call(String... words) {
        send(words);
        return connection.getOne();
    }

    /** Runs commands as one transaction, in one round trip, and returns their replies. */
    public List<?> atomically(List<List<String>> commands) {
        send("MULTI");
        commands.forEach(words -> send(words.toArray(String[]::new)));
        send("EXEC");
        List<Object> replies = connection.getMany(commands.size() + 2);
        replies.forEach(Client::throwIfError);
        List<?> results = Replies.list(replies.get(replies.size() - 1));
        results.forEach(Client::throwIfError);
        return results;
    }

    private static void throwIfError(@Nullable Object reply) {
        if (reply instanceof JedisException error) {
            throw error;
        }
    }

    private void send(String... words) {
        byte[][] arguments =
                Stream.of(words).skip(1).map(word -> word.getBytes(ISO_8859_1)).toArray(byte[][]::new);
        connection.sendCommand(() -> words[0].getBytes(ISO_8859_1), arguments);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (JedisConnectionException unflushed) {
            // The server has gone, and Jedis has closed the socket all the same.
        }
    }
}
