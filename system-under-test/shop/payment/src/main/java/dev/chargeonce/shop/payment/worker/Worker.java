package dev.chargeonce.shop.payment.worker;

import dev.chargeonce.shop.messaging.Poller;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.calls.CallSettings;
import dev.chargeonce.shop.payment.checkout.PageCaller;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Leases as many due calls as it has idle threads, so that no lease runs out in a queue. */
@Component
class Worker extends Poller implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Worker.class);

    private final CallQueue calls;
    private final Caller caller;
    private final ObjectProvider<PageCaller> pageCaller;
    private final PartialRefundCaller partCaller;
    private final Duration lease;
    private final AtomicInteger idleThreads;
    private final ExecutorService threads;

    Worker(
            CallQueue calls,
            Caller caller,
            ObjectProvider<PageCaller> pageCaller,
            PartialRefundCaller partCaller,
            CallSettings settings) {
        super("gateway-worker", settings.pollInterval());
        this.calls = calls;
        this.caller = caller;
        this.pageCaller = pageCaller;
        this.partCaller = partCaller;
        this.lease = settings.lease();
        this.idleThreads = new AtomicInteger(settings.concurrency());
        this.threads =
                Executors.newFixedThreadPool(settings.concurrency(), new CustomizableThreadFactory("gateway-call-"));
    }

    @Override
    protected boolean poll() {
        int idle = idleThreads.get();
        if (idle > 0) {
            for (Call call : calls.lease(idle, lease)) {
                idleThreads.decrementAndGet();
                threads.execute(() -> Cause.of(call.causationId(), call.traceparent())
                        .run(call.orderId(), call.kind().name(), () -> attempt(call)));
            }
        }
        return false;
    }

    @TransactionalEventListener(CallQueue.Added.class)
    void afterCommit() {
        wake();
    }

    /** A call that is cut short is made again when its lease ends. */
    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void attempt(Call call) {
        try {
            switch (call.kind()) {
                case OPEN_PAGE, CLOSE_PAGE -> pageCaller.getObject().attempt(call);
                case PARTIAL_REFUND -> partCaller.attempt(call);
                default -> caller.attempt(call);
            }
        } catch (RuntimeException e) {
            log.warn("The attempt failed, and the next begins when its lease ends", e);
        } finally {
            if (idleThreads.getAndIncrement() == 0) {
                wake();
            }
        }
    }
}
