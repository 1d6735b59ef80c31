package dev.chargeonce.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One end of a connection, with bounded reads. */
final class Peer implements AutoCloseable {
    static final int PATIENCE_MILLIS = 20_000;
    private static final int SILENCE_MILLIS = 100;

    final Socket socket;

    Peer(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
    }

    static Peer connect(InetSocketAddress address) throws IOException {
        return new Peer(new Socket(address.getAddress(), address.getPort()));
    }

    void send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    }

    void expect(String text) throws IOException {
        assertThat(socket.getInputStream().readNBytes(text.length()))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo(text);
    }

    void expectSilence() throws IOException {
        socket.setSoTimeout(SILENCE_MILLIS);
        assertThatThrownBy(socket.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
        socket.setSoTimeout(PATIENCE_MILLIS);
    }

    /** Closed or reset, with no byte before that. */
    void expectClosed() throws IOException {
        try {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        } catch (SocketException e) {
            assertThat(e).hasMessageContaining("reset");
        }
    }

    /** Sends from another thread, for more than the sockets can buffer. */
    CompletableFuture<Void> sendInBackground(List<byte[]> chunks) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        for (byte[] chunk : chunks) {
                            socket.getOutputStream().write(chunk);
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
