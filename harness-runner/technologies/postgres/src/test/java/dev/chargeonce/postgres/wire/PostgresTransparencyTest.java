package dev.chargeonce.postgres.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.postgres.clock.PostgresClock;
import dev.chargeonce.postgres.server.Login;
import dev.chargeonce.postgres.store.PostgresJdbc;
import dev.chargeonce.testkit.Conversation;
import dev.chargeonce.testkit.TransparencyContract;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

class PostgresTransparencyTest extends TransparencyContract {
    @Override
    protected List<Conversation> carrying(byte[] content) {
        String value = new String(content, ISO_8859_1);
        String values = "\0\1" + int32(value.length()) + value;
        String requests = int32(9) + int32(196_608) + "\0"
                + frames(
                        "Ps\0insert into t values ($1)\0\0\0",
                        "B\0s\0\0\0" + values + "\0\0",
                        "E\0" + int32(0),
                        "S",
                        "Qbegin; delete from t; commit\0",
                        "CSs\0");
        String replies = frames(
                "R" + int32(0),
                "K" + int32(7) + int32(8),
                "ZI",
                "1",
                "2",
                "D" + values,
                "CINSERT 0 1\0",
                "ZI",
                "CBEGIN\0",
                "CDELETE 1\0",
                "CCOMMIT\0",
                "ZI",
                "3");
        return List.of(new Conversation(
                new PostgresProtocol(
                        database -> new DatabaseWrites(),
                        new PostgresClock("postgres", new PostgresJdbc(() -> new InetSocketAddress(0), new Login("")))),
                List.of(Conversation.client(requests), Conversation.server(replies)),
                List.of(StepResult.DONE, StepResult.DONE)));
    }

    private static String frames(String... typesAndBodies) {
        return Stream.of(typesAndBodies)
                .map(frame -> frame.charAt(0) + int32(frame.length() + 3) + frame.substring(1))
                .collect(joining());
    }

    private static String int32(int number) {
        return new String(ByteBuffer.allocate(Integer.BYTES).putInt(number).array(), ISO_8859_1);
    }
}
