package dev.chargeonce.redis.store;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.store.WrongValueType;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/** Lends each thread a connection to one server. */
public final class Connections {
    private final String server;
    private final Supplier<InetSocketAddress> address;
    private final String password;
    private final Deque<Client> idle = new ConcurrentLinkedDeque<>();

    public Connections(String server, Supplier<InetSocketAddress> address, String password) {
        this.server = server;
        this.address = address;
        this.password = password;
    }

    /** Lends a connection. {@code place} is what to name if the server answers with an error. */
    public <T> T use(String place, Function<Client, T> work) {
        Client client = idle.poll();
        try {
            client = client == null ? new Client(address.get(), password) : client;
            T result = work.apply(client);
            idle.push(client);
            client = null;
            return result;
        } catch (JedisConnectionException e) {
            drop();
            throw new Unreachable(server, e);
        } catch (JedisDataException e) {
            throw failure(place, e);
        } finally {
            if (client != null) {
                client.close();
            }
        }
    }

    private RuntimeException failure(String place, JedisDataException cause) {
        String error = requireNonNullElse(cause.getMessage(), "");
        if (error.startsWith("LOADING")) {
            return new Unreachable(server, cause);
        }
        String message = place + ": " + server + " answered: " + error;
        return error.startsWith("ERR value is not")
                ? new WrongValueType(message, cause)
                : new RunFailure(message, cause);
    }

    /** Closes those that are idle. New ones are opened as needed. */
    public void drop() {
        for (Client client = idle.poll(); client != null; client = idle.poll()) {
            client.close();
        }
    }
}
