package dev.chargeonce.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.netty.resolver.DefaultHostsFileEntriesResolver;
import io.netty.resolver.ResolvedAddressTypes;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.SocketChannel;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A service that connects as each request's body says, such as {@code socket localhost 80}, and answers how it went. */
public final class Dialer {
    private Dialer() {}

    public static void main(String[] arguments) throws IOException {
        HttpServer server = HttpServer.create(
                new InetSocketAddress(System.getenv("HOST"), Integer.parseInt(System.getenv("PORT"))), 0);
        server.createContext("/", exchange -> {
            String outcome;
            try {
                outcome = dial(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split(" ", -1));
            } catch (Exception e) {
                outcome = "failed: " + e;
            }
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(outcome.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    private static String dial(String[] words) throws Exception {
        return switch (words[0]) {
            case "url" -> {
                try (InputStream body = URI.create(words[1].replace("$STUB", System.getenv("STUB")))
                        .toURL()
                        .openStream()) {
                    yield new String(body.readAllBytes(), UTF_8);
                }
            }
            case "client" -> get(HttpClient.newHttpClient(), words[1]);
            case "itself" -> {
                try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                    yield connect("socket", new InetSocketAddress("localhost", own.getLocalPort()));
                }
            }
            case "own-store" -> {
                KeyStore empty = KeyStore.getInstance("JKS");
                empty.load(null, null);
                TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
                trust.init(empty);
                SSLContext tls = SSLContext.getInstance("TLS");
                tls.init(null, trust.getTrustManagers(), null);
                yield get(HttpClient.newBuilder().sslContext(tls).build(), words[1]);
            }
            case "netty" ->
                new DefaultHostsFileEntriesResolver()
                        .addresses(words[1], ResolvedAddressTypes.IPV4_PREFERRED)
                        .get(0)
                        .getHostAddress();
            case "machine" -> InetAddress.getLocalHost().getHostAddress();
            case "lookup" -> InetAddress.getByName(words[1]).getHostAddress();
            default -> connect(words[0], new InetSocketAddress(words[1], Integer.parseInt(words[2])));
        };
    }

    private static String get(HttpClient client, String url) throws Exception {
        return client.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private static String connect(String how, InetSocketAddress to) throws Exception {
        switch (how) {
            case "socket" -> new Socket(to.getAddress(), to.getPort()).close();
            case "channel" -> {
                try (SocketChannel channel = SocketChannel.open()) {
                    channel.configureBlocking(false);
                    channel.connect(to);
                    channel.configureBlocking(true);
                    channel.finishConnect();
                }
            }
            case "async" -> {
                try (AsynchronousSocketChannel channel = AsynchronousSocketChannel.open()) {
                    channel.connect(to).get();
                }
            }
            case "datagram", "connected-datagram" -> {
                try (DatagramSocket socket = new DatagramSocket()) {
                    if (how.startsWith("connected")) {
                        socket.connect(to);
                    }
                    socket.send(new DatagramPacket(new byte[1], 1, to));
                }
            }
            default -> throw new IllegalArgumentException(how);
        }
        return "done";
    }
}
