package dev.chargeonce.stack.node;

import dev.chargeonce.stack.PostgresSpec;
import dev.chargeonce.stack.ServiceSpec;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** One test of whether a node is ready. It throws the reason if not. */
@FunctionalInterface
public interface Probe {
    int TIMEOUT_MILLIS = 5_000;

    void check(InetSocketAddress address) throws IOException;

    default void beforeLaunch(Path log) {}

    /** The probe that the service asks for, if an accepted connection is not enough. */
    static Optional<Probe> of(ServiceSpec spec) {
        String line = spec.particulars().readyLog();
        return line == null
                ? Optional.ofNullable(spec.readyPath()).map(Probe::service)
                : Optional.of(new LogProbe(line));
    }

    static Probe service(@Nullable String readyPath) {
        return readyPath == null ? address -> connect(address).close() : address -> get(address, readyPath);
    }

    /** Logs in, because PostgreSQL accepts connections while it is still recovering. */
    static Probe postgres(PostgresSpec spec) {
        return address -> logIn(address, spec.password());
    }

    private static void logIn(InetSocketAddress address, String password) throws IOException {
        connect(address).close();
        Properties login = new Properties();
        login.setProperty("user", PostgresSpec.USER);
        login.setProperty("password", password);
        login.setProperty("sslmode", "disable");
        login.setProperty("socketTimeout", String.valueOf(TIMEOUT_MILLIS / 1000));
        try {
            // DriverManager would load every driver on the classpath, and Testcontainers has one.
            new Driver()
                    .connect("jdbc:postgresql://" + authority(address) + "/postgres", login)
                    .close();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Sends ApiVersions v0, which a broker answers only once it has caught up with its controller. */
    static void broker(InetSocketAddress address) throws IOException {
        short apiVersions = 18;
        ByteBuffer request = ByteBuffer.allocate(14).putInt(10).putShort(apiVersions);
        try (Socket socket = connect(address)) {
            // The version, the correlation id and the length of the client id are all zero.
            socket.getOutputStream().write(request.array());
            DataInputStream reply = new DataInputStream(socket.getInputStream());
            reply.skipNBytes(reply.readInt());
        }
    }

    /** Connects directly, whatever proxy this JVM is set to use. */
    static Socket connect(InetSocketAddress address) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(address, TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static void get(InetSocketAddress address, String path) throws IOException {
        URI uri = URI.create("http://" + authority(address) + (path.startsWith("/") ? "" : "/") + path);
        HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setInstanceFollowRedirects(false);
        request.setRequestProperty("Accept", "*/*");
        try {
            if (request.getResponseCode() / 100 != 2) {
                throw new IOException("GET " + path + " answered " + request.getResponseCode());
            }
        } finally {
            request.disconnect();
        }
    }

    static String authority(InetSocketAddress address) {
        return address.getHostString() + ":" + address.getPort();
    }
}
