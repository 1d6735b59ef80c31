package dev.chargeonce.mysql.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.mysql.clock.TimeUse;
import dev.chargeonce.wire.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one connection, request by request. */
public final class MySqlSession extends CommitSteps {
    private final PreparedStatements prepared = new PreparedStatements();

    private MySqlSession(Channel client, Channel server, Interceptor interceptor, ServerContext context) {
        super(client, server, interceptor, context);
    }

    public static Protocol protocol(ServerContext context) {
        return (client, server, caller) -> new MySqlSession(client, server, caller.interceptor(), context).start();
    }

    @Override
    void logIn(ByteBuf frame, String database) {
        pass(frame, ReplyReader.Shape.AUTHENTICATION, null, () -> transactions.use(database));
    }

    @Override
    void request(ByteBuf frame, ByteBuf payload) {
        int command = payload.readUnsignedByte();
        boolean withAttributes = handshake.has(Handshake.QUERY_ATTRIBUTES);
        switch (command) {
            case Requests.QUERY -> {
                if (withAttributes) {
                    Prepared.skipAttributes(payload);
                }
                TimeUse use = timeUseOf(payload);
                run(frame, transactions.read(payload), use, Set.of(), null);
            }
            case Requests.EXECUTE, Requests.BULK_EXECUTE -> {
                Prepared statement = prepared.namedBy(payload);
                Set<String> ids = command == Requests.EXECUTE
                        ? statement.execute(payload, withAttributes)
                        : statement.executeBulk(payload);
                run(frame, statement.statements, statement.timeUse, ids, statement);
            }
            case Requests.PREPARE -> {
                TimeUse use = timeUseOf(payload);
                Prepared statement = new Prepared(transactions.read(payload), transactions.database());
                statement.timeUse = use;
                prepared.failedToAdd();
                pass(frame, ReplyReader.Shape.PREPARATION, statement, () -> prepared.add(statement));
            }
            case Requests.FETCH -> pass(frame, ReplyReader.Shape.ROWS, prepared.namedBy(payload), () -> {});
            case Requests.RESET_STATEMENT ->
                pass(frame, ReplyReader.Shape.RESULTS, null, prepared.namedBy(payload)::reset);
            case Requests.LONG_DATA -> {
                prepared.namedBy(payload).addLongData(payload);
                requests.forward(frame);
            }
            case Requests.CLOSE_STATEMENT -> {
                prepared.close(payload);
                requests.forward(frame);
            }
            default -> connectionRequest(frame, command, payload);
        }
    }

    private void connectionRequest(ByteBuf frame, int command, ByteBuf payload) {
        switch (command) {
            case Requests.QUIT -> requests.forward(frame);
            case Requests.INIT_DB -> {
                String database = Packets.readText(payload);
                pass(frame, ReplyReader.Shape.RESULTS, null, () -> transactions.use(database));
            }
            case Requests.RESET_CONNECTION -> pass(frame, ReplyReader.Shape.RESULTS, null, this::reset);
            case Requests.CHANGE_USER -> {
                reset();
                logIn(frame, Handshake.databaseOfNewUser(payload));
            }
            default -> pass(frame, Requests.replyTo(command), null, () -> {});
        }
    }

    private static TimeUse timeUseOf(ByteBuf query) {
        return new TimeUse(query.toString(ISO_8859_1));
    }

    private void reset() {
        variablesWereReset();
        transactions.reset();
        prepared.clear();
    }

    /** For a request that commits nothing, and has one result. */
    private void pass(ByteBuf frame, ReplyReader.Shape shape, @Nullable Prepared statement, Runnable ifDone) {
        expect(shape, statement, (last, result) -> {
            if (!result.failed()) {
                ifDone.run();
            }
            transactions.takeStatus(result);
            replies.forward(last);
            finish();
        });
        requests.forward(frame);
    }
}
