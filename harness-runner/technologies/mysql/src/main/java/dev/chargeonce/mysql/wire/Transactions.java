package dev.chargeonce.mysql.wire;

import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.mysql.dialect.Control;
import dev.chargeonce.mysql.dialect.Dialect;
import dev.chargeonce.mysql.dialect.ParsedStatement;
import dev.chargeonce.sql.Statement;
import io.netty.buffer.ByteBuf;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The transactions of one connection. Its requests tell what will commit, and the server's flags have the last word. */
final class Transactions {
    /** {@code isOpen} is the server's flag, which BEGIN sets, and so does a first statement without autocommit. */
    record State(OpenTransaction transaction, boolean isOpen, boolean autocommit, boolean locked, String database) {}

    private final ServerContext server;
    private final Interceptor interceptor;
    private OpenTransaction current;
    private boolean isOpen;
    private boolean autocommit = true;
    private boolean locked;
    private String database = "";
    private boolean backslashEscapes = true;
    private Instant lastSent = Instant.EPOCH;

    Transactions(ServerContext server, Interceptor interceptor) {
        this.server = server;
        this.interceptor = interceptor;
        this.current = new OpenTransaction(server);
    }

    OpenTransaction current() {
        return current;
    }

    String database() {
        return database;
    }

    void use(String name) {
        database = name;
    }

    List<ParsedStatement> read(ByteBuf query) {
        return server.reader(backslashEscapes).read(query);
    }

    String endingWith(String query, int index, String other) {
        return server.reader(backslashEscapes).endingWith(query, index, other);
    }

    /** Asks whether a fault fails this statement. */
    Optional<StatementFailure> failureOf(Statement statement, Set<String> parameters) {
        if (statement.access().subject().isEmpty()) {
            return Optional.empty();
        }
        Set<String> ids = statement.idsWith(parameters);
        Optional<StatementFailure> failure = interceptor.running(statement.access(), ids, current::ids);
        failure.ifPresent(any -> current.collectIds(touched -> touched.addAll(ids)));
        return failure;
    }

    boolean commitsEachStatement() {
        return autocommit && !isOpen;
    }

    /** Whether it would commit by itself, and rows that travel apart from it may be all that tells whose it is. */
    boolean commitsUnseenRows(ParsedStatement statement, String in) {
        if (!commitsEachStatement()
                || statement.control() != Control.NONE
                || statement.whole().rows() == Statement.Rows.NONE
                || statement.whole().names().isEmpty()) {
            return false;
        }
        OpenTransaction trial = new OpenTransaction(server);
        trial.run(statement, in, Set.of());
        return trial.wrote();
    }

    /** Goes on as if the statement had succeeded. */
    SentStatement run(ParsedStatement statement, String in, Set<String> parameters) {
        SentStatement sent = new SentStatement(statement, in, new State(current, isOpen, autocommit, locked, database));
        current.run(statement, in, parameters);
        String argument = statement.argument();
        switch (statement.control()) {
            case NONE, COMPOUND -> commitIf(commitsEachStatement(), sent);
            case CALL -> commitIf(commitsEachStatement() || callsCommit(statement, in), sent);
            case BEGIN -> {
                commitIf(true, sent);
                isOpen = true;
                locked = false;
            }
            case COMMIT, ROLLBACK -> {
                sent.commits = statement.control() == Control.COMMIT;
                end();
                isOpen = !argument.isEmpty();
            }
            case IMPLICIT_COMMIT, STORED_PROGRAM, XA_COMMIT_ONE_PHASE -> commitIf(true, sent);
            case AUTOCOMMIT_ON -> {
                commitIf(!autocommit, sent);
                autocommit = true;
            }
            case AUTOCOMMIT_OFF -> autocommit = false;
            case LOCK_TABLES, UNLOCK_TABLES -> {
                commitIf(locked || statement.control() == Control.LOCK_TABLES, sent);
                locked = statement.control() == Control.LOCK_TABLES;
            }
            case SAVEPOINT -> current.savepoint(argument);
            case ROLLBACK_TO_SAVEPOINT -> current.rollBackTo(argument);
            case XA_START -> isOpen = true;
            case XA_PREPARE, XA_ROLLBACK -> end();
            case XA_COMMIT -> {
                sent.transaction = server.preparedTransactions.getOrDefault(argument, current);
                commitIf(true, sent);
            }
            case USE -> database = argument;
            case BINLOG_OFF -> {}
        }
        return sent;
    }

    private boolean callsCommit(ParsedStatement call, String in) {
        return call.byDatabase().keySet().stream()
                .anyMatch(named ->
                        server.writesIn(named.isEmpty() ? in : named).isRoutine(Dialect.commitIn(call.argument())));
    }

    private void commitIf(boolean commits, SentStatement sent) {
        sent.commits = commits;
        if (commits) {
            end();
        }
    }

    void sending(Collection<SentStatement> request, long session) {
        for (SentStatement sent : request) {
            if (sent.transaction.mayWrite()) {
                lastSent = Instant.now();
                sent.sending(session, interceptor::committedUnseen);
            }
        }
    }

    void succeeded(SentStatement sent, Result result) {
        ParsedStatement statement = sent.statement;
        if (result.rows() == 0 && statement.whole().countsItsWrites()) {
            sent.transaction.withdraw(statement, sent.database);
        } else if (result.insertId() != 0) {
            sent.transaction.generated(result.insertId(), statement.insertsEveryRow() ? result.rows() : 1);
        }
        switch (statement.control()) {
            case XA_PREPARE -> server.preparedTransactions.put(statement.argument(), sent.transaction);
            case XA_ROLLBACK -> server.preparedTransactions.remove(statement.argument());
            case XA_COMMIT -> {
                if (server.preparedTransactions.remove(statement.argument()) == null) {
                    interceptor.unreadable("an XA COMMIT names its transaction otherwise than any XA PREPARE did");
                }
            }
            case BINLOG_OFF -> interceptor.unreadable("a connection switched off sql_log_bin, which hides its commits");
            case CALL, COMPOUND -> {
                if (sent.commits && result.isLast() && result.has(Result.IN_TRANSACTION)) {
                    // It left a transaction open, so its commit is still to come.
                    sent.commits = false;
                    current = sent.transaction;
                }
            }
            default -> {}
        }
    }

    /** The first of these failed or was refused, and the others never ran. */
    void undo(Collection<SentStatement> statements) {
        statements.forEach(sent -> sent.transaction.withdraw(sent.statement, sent.database));
        statements.stream().findFirst().map(sent -> sent.before).ifPresent(state -> {
            current = state.transaction();
            isOpen = state.isOpen();
            autocommit = state.autocommit();
            locked = state.locked();
            database = state.database();
        });
        if (commitsEachStatement()) {
            end();
        }
    }

    /** Mends what the text of a request did not show. */
    void trustServer(Result last) {
        if (last.statusAt() > 0 && !last.has(Result.IN_TRANSACTION) && current.mayWrite()) {
            current.endedUnseen(lastSent, interceptor::committedUnseen);
        }
        takeStatus(last);
    }

    /** After an error or a rollback, when a transaction that is gone has not committed. */
    void takeStatus(Result last) {
        if (last.statusAt() == 0) {
            return;
        }
        if (!last.has(Result.IN_TRANSACTION) && (isOpen || current.mayWrite())) {
            end();
        }
        isOpen = last.has(Result.IN_TRANSACTION);
        autocommit = last.has(Result.AUTOCOMMIT);
        backslashEscapes = !last.has(Result.NO_BACKSLASH_ESCAPES);
    }

    void reset() {
        end();
        locked = false;
    }

    private void end() {
        isOpen = false;
        current = new OpenTransaction(server);
    }
}
