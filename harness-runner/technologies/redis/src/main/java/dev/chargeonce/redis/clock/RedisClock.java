package dev.chargeonce.redis.clock;

import dev.chargeonce.redis.resp.Request;
import dev.chargeonce.redis.store.Connections;
import dev.chargeonce.redis.store.RedisStore;
import dev.chargeonce.redis.store.Replies;
import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerClock;
import dev.chargeonce.technology.ServerTimer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Keeps one server's expiries, dates and blocking commands on the run's clock. */
public final class RedisClock extends ServerClock implements RedisStore.Timekeeper, AutoCloseable {
    /** The server itself looks for expired keys ten times a second, so listeners expect no better. */
    private static final Duration EXPIRY_CYCLE = Duration.ofMillis(100);

    private static final String EVENTS = "notify-keyspace-events";
    private static final Pattern EVENT_FLAGS = Pattern.compile("[AKEg$lshzxetmdnoc]*");
    private static final Pattern EXPIRES_FIELDS = Pattern.compile("(?i)\\bh(?:p?expire(?:at)?|[gs]etex)\\b");
    private static final Pattern USES_GROUPS = Pattern.compile("(?i)\\bx(?:group|readgroup)\\b");
    private static final Pattern READS_IDLE_TIME = Pattern.compile("(?i)['\"](?:idletime|consumers)['\"]");

    /** Lua passes no more to one call. */
    private static final int MOST_WORDS = 7_900;

    private final Connections connections;
    private final Ageing ageing;
    private final Dates dates = new Dates();
    private final Set<ClientTimers> clients = ConcurrentHashMap.newKeySet();
    private final AtomicInteger waitingRequests = new AtomicInteger();
    private final ExecutorService worker = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "redis-clock");
        thread.setDaemon(true);
        return thread;
    });
    private String eventsAtStart = "";
    private volatile boolean canExpireFields;
    private volatile boolean failed;

    public RedisClock(String server, Connections connections) {
        super(server);
        this.connections = connections;
        this.ageing = new Ageing(this, connections);
    }

    public void install() {
        connections.use("reading Redis's settings", client -> {
            Replies.map(client.call("CONFIG", "GET", EVENTS, "save", "timeout"))
                    .forEach((name, value) -> noteSetting(name, Replies.text(value)));
            eventsAtStart = Replies.text(
                    Replies.map(client.call("CONFIG", "GET", EVENTS)).get(EVENTS));
            canExpireFields =
                    Replies.list(client.call("COMMAND", "INFO", "hpexpiretime")).get(0) != null;
            return true;
        });
        begin();
    }

    private void noteSetting(String name, String value) {
        if (name.equals(EVENTS) && EVENT_FLAGS.matcher(value).matches()) {
            ageing.eventsAre(value);
        } else if (name.equals("save") && !value.isBlank()) {
            keepRealTime("takes snapshots on a timer");
        } else if (name.equals("timeout") && !value.equals("0")) {
            keepRealTime("closes idle connections on a timer");
        }
    }

    public ClientTimers connected() {
        ClientTimers client = new ClientTimers(this);
        clients.add(client);
        return client;
    }

    void forget(ClientTimers client) {
        clients.remove(client);
    }

    void expiryChanged() {
        ageing.changed();
    }

    /** Notes what a command means for the whole server, and tells what it has to do with time. */
    public TimeUse read(Request request) {
        String option = request.name().equals("set") || request.name().equals("get") ? "" : request.nameAt(1);
        switch (request.name()) {
            case "eval", "eval_ro" -> learnScript(request.word(1));
            case "script" -> learnScript(option.equals("load") ? request.word(2) : "");
            case "function" -> learnLibrary(option.equals("load") ? request.word(request.size() - 1) : "");
            case "hexpire", "hpexpire", "hexpireat", "hpexpireat", "hsetex", "hgetex", "xgroup", "xreadgroup" ->
                noteCode(request.name());
            case "object", "xinfo" -> noteCode("'" + option + "'");
            case "ts.add", "ts.madd", "ts.incrby", "cl.throttle" -> keepRealTime("has a module that reads the time");
            case "client" -> {
                if (option.equals("tracking")) {
                    ageing.clientsTrackKeys();
                }
            }
            case "config" -> {
                for (int at = 2; option.equals("set") && at + 1 < request.size(); at += 2) {
                    noteSetting(request.nameAt(at), request.word(at + 1));
                }
            }
            default -> {}
        }
        return Dates.runsScript(request)
                ? new TimeUse(true, true, dates.scriptMayUseDate(request))
                : TimeUse.of(request);
    }

    private void learnScript(String text) {
        if (dates.learn(text)) {
            noteCode(text);
        }
    }

    private void learnLibrary(String text) {
        noteCode(text);
        if (Dates.mayUseDate(text)) {
            keepRealTime("has a function that may read the time or take a date");
        }
    }

    private void noteCode(String code) {
        if (canExpireFields && EXPIRES_FIELDS.matcher(code).find()) {
            ageing.fieldsMayExpire();
        }
        if (USES_GROUPS.matcher(code).find()) {
            ageing.streamsHaveGroups();
        }
        if (READS_IDLE_TIME.matcher(code).find()) {
            keepRealTime("was asked how long a key or a consumer has been idle");
        }
    }

    /** Missing if such a command can be sent now. If not, ask again once the wait is over. */
    public Optional<CompletableFuture<Void>> waitBefore(TimeUse use) {
        if (!caughtUp().isDone()) {
            return Optional.of(caughtUp());
        }
        if (failed || !ageing.isBehindFor(use)) {
            return Optional.empty();
        }
        waitingRequests.incrementAndGet();
        CompletableFuture<Void> ready = new CompletableFuture<>();
        worker.execute(() -> {
            try {
                catchUpFor(use);
            } finally {
                ready.complete(null);
                waitingRequests.decrementAndGet();
            }
        });
        return Optional.of(ready);
    }

    /** After a failure the run has a reason to keep real time, and no request must wait for another attempt. */
    private void catchUpFor(TimeUse use) {
        if (!ifRunning(() -> ageing.catchUp(use, watched()))) {
            failed = true;
        }
    }

    /** The words to send in a command's place, if it has dates and time has been skipped. */
    public Optional<String[]> onRunClock(Request request, TimeUse use) {
        if (use.dates() && request.size() > MOST_WORDS && !Dates.runsScript(request)) {
            keepRealTime("got a command with a date and over " + MOST_WORDS + " words");
            return Optional.empty();
        }
        return use.dates() && !skipped().isZero()
                ? Optional.of(dates.onRunClock(request, skipped()))
                : Optional.empty();
    }

    @Override
    public <T> T run(String[] words, Function<String[], T> call) {
        Request request = new Request(Request.encode(words));
        TimeUse use = read(request);
        catchUpFor(use);
        try {
            return call.apply(onRunClock(request, use).orElse(words));
        } finally {
            if (use.expiry()) {
                expiryChanged();
            }
        }
    }

    private List<String> watched() {
        return clients.stream().flatMap(client -> client.watched().stream()).toList();
    }

    @Override
    protected Duration roomOfServer() {
        if (waitingRequests.get() > 0) {
            return Duration.ZERO;
        }
        List<String> watched = watched();
        boolean announced = ageing.isAnnounced();
        if ((announced || !watched.isEmpty()) && (ageing.isStale() || ageing.isDue())) {
            ageing.ageKeys(watched);
            // A listener may have work now.
            return Duration.ZERO;
        }
        // To age a key counts as a change to it, which would fail the EXEC.
        if (!watched.isEmpty() && ageing.watchedKeyExpires()) {
            return Duration.ZERO;
        }
        return least(unblockDue(), announced ? ageing.untilNextExpiry().plus(EXPIRY_CYCLE) : NO_LIMIT);
    }

    /** Returns the time until the next command stops blocking. */
    private Duration unblockDue() {
        Moment now = now();
        Duration room = NO_LIMIT;
        for (ClientTimers client : clients) {
            room = least(room, ServerTimer.fireFirst(client.timers(now), now, id -> {
                client.unblocking(now);
                connections.use(
                        "unblocking a client", own -> Replies.text(own.call("CLIENT", "UNBLOCK", id, "TIMEOUT")));
            }));
        }
        return room;
    }

    @Override
    protected void moveServer() {
        if (ageing.isAnnounced()) {
            ageing.catchUp(TimeUse.NONE, watched());
        }
        var unused = unblockDue();
    }

    @Override
    protected void forgetServer() {
        clients.clear();
        ageing.forget();
        ageing.eventsAre(eventsAtStart);
        connections.drop();
    }

    @Override
    public void close() {
        worker.shutdown();
        connections.drop();
    }
}
