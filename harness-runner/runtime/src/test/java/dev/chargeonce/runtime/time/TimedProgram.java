package dev.chargeonce.runtime.time;

import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.HashedWheelTimer;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.Random;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.quartz.CronScheduleBuilder;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import reactor.core.publisher.Mono;

/** Sets timers of every kind, each of a length of its own, and prints each as it fires: its name, when due, and when. */
public final class TimedProgram {
    private static final long HOUR = 3_600_000;
    private static final long BEGAN = System.currentTimeMillis();

    private static long lastLength;

    interface Waiting {
        void waitFor(long millis) throws Exception;
    }

    private TimedProgram() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "timers" -> everyTimer();
            case "work" -> workUnderATimeout();
            case "unseen" -> inThread("unseen", TimedProgram::waitByReflection);
            default -> tellTheTime();
        }
        System.out.println("ready");
        new CountDownLatch(1).await();
    }

    private static void everyTimer() throws Exception {
        threads();
        sockets();
        libraries();
        if (Runtime.version().feature() >= 21) {
            inVirtualThread("virtual sleep", Thread::sleep);
            inVirtualThread("virtual wait", TimedProgram::onMonitor);
            inVirtualThread("virtual socket", TimedProgram::readNothing);
        }
    }

    @SuppressWarnings("JavaUtilDate")
    private static void threads() {
        inThread("sleep", Thread::sleep);
        inThread("wait", TimedProgram::onMonitor);
        inThread("join", Thread.currentThread()::join);
        inThread("latch", millis -> new CountDownLatch(1).await(millis, TimeUnit.MILLISECONDS));
        inThread("park until", millis -> LockSupport.parkUntil(Instant.now().toEpochMilli() + millis));
        inThread(
                "future",
                millis -> new CompletableFuture<>()
                        .completeOnTimeout("", millis, TimeUnit.MILLISECONDS)
                        .join());
        inThread(
                "timer",
                millis -> untilRun(task -> new Timer()
                        .schedule(
                                new TimerTask() {
                                    @Override
                                    public void run() {
                                        task.run();
                                    }
                                },
                                new Date(System.currentTimeMillis() + millis))));
        Object contended = new Object();
        inThread("holder", millis -> {
            Thread waiter = new Thread(() -> waitOn(contended));
            waiter.start();
            while (waiter.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            // The waiter's time runs out, and it cannot get its monitor back. The clock must not wait for it.
            synchronized (contended) {
                Thread.sleep(millis);
            }
            waiter.join();
        });
        ScheduledExecutorService shared = Executors.newSingleThreadScheduledExecutor();
        var unused = shared.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.SECONDS);
        inThread(
                "behind a poll",
                millis ->
                        shared.schedule(() -> {}, millis, TimeUnit.MILLISECONDS).get());
    }

    private static void sockets() {
        inThread("read", TimedProgram::readNothing);
        inThread("select", millis -> Selector.open().select(millis));
        // The client looks at its timeouts every three seconds, so this one is as late as a poll.
        inThread("http", 60_000, millis -> {
            try (ServerSocket silent = listen()) {
                HttpClient.newHttpClient()
                        .send(
                                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + silent.getLocalPort()))
                                        .timeout(Duration.ofMillis(millis))
                                        .build(),
                                HttpResponse.BodyHandlers.discarding());
            } catch (HttpTimeoutException expected) {
                // That is the timer.
            }
        });
    }

    private static void libraries() throws Exception {
        inThread(
                "netty loop",
                millis -> new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory())
                        .schedule(() -> {}, millis, TimeUnit.MILLISECONDS)
                        .get());
        inThread("reactor", millis -> Mono.delay(Duration.ofMillis(millis)).block());
        // A wheel shows only its next tick, so its timer is as late as a poll: it must come before the strides grow.
        long wheelDue = elapsed() + 30_000;
        new HashedWheelTimer().newTimeout(any -> fired("netty wheel", wheelDue), 30, TimeUnit.SECONDS);
        var unused = new AnnotationConfigApplicationContext(Jobs.class);
        Scheduler quartz = StdSchedulerFactory.getDefaultScheduler();
        quartz.scheduleJob(
                JobBuilder.newJob(QuartzJob.class).build(),
                TriggerBuilder.newTrigger()
                        .withSchedule(CronScheduleBuilder.cronSchedule(daily(7 * HOUR, "?"))
                                .withMisfireHandlingInstructionDoNothing())
                        .build());
        quartz.start();
    }

    public static final class QuartzJob implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            fired("quartz", 7 * HOUR - BEGAN % 1_000);
        }
    }

    @EnableScheduling
    public static class Jobs {
        private final long made = elapsed();

        public static String cron() {
            return daily(9 * HOUR, "*");
        }

        @Scheduled(fixedDelay = 500)
        void poll() {}

        @Scheduled(initialDelay = 8 * HOUR, fixedDelay = 24 * HOUR)
        void delayed() {
            fired("spring delay", made + 8 * HOUR);
        }

        @Scheduled(cron = "#{T(dev.chargeonce.runtime.time.TimedProgram.Jobs).cron()}")
        void nightly() {
            fired("spring cron", 9 * HOUR - BEGAN % 1_000);
        }
    }

    private static String daily(long afterMillis, String weekday) {
        LocalTime time = LocalTime.ofInstant(Instant.ofEpochMilli(BEGAN + afterMillis), ZoneId.systemDefault());
        return time.getSecond() + " " + time.getMinute() + " " + time.getHour() + " * * " + weekday;
    }

    /** The worker never sleeps, so its caller's timeout must not come, however short of cores the machine is. */
    private static void workUnderATimeout() {
        inThread("work", millis -> {
            System.out.println(CompletableFuture.supplyAsync(() -> {
                        BigInteger unused = BigInteger.probablePrime(2_048, new Random(1));
                        return "work was done";
                    })
                    .completeOnTimeout("work timed out", millis, TimeUnit.MILLISECONDS)
                    .join());
            Thread sleeper = new Thread(() -> {
                try {
                    Thread.sleep(24 * HOUR);
                } catch (InterruptedException e) {
                    System.out.println("sleeper was interrupted");
                }
            });
            sleeper.start();
            Thread.sleep(millis);
            sleeper.interrupt();
            sleeper.join();
        });
    }

    private static void tellTheTime() {
        long beganNanos = System.nanoTime();
        inThread("ahead", millis -> {
            Thread.sleep(millis);
            long earliest = Long.MAX_VALUE;
            // Often enough for both compilers to take the loop.
            for (int reading = 0; reading < 3_000_000; reading++) {
                earliest = Math.min(earliest, System.nanoTime());
            }
            System.out.println("never behind " + (earliest - beganNanos >= millis * 1_000_000));
            long monotonicMillis = (System.nanoTime() - beganNanos) / 1_000_000;
            System.out.println(
                    "ahead by " + Math.round((Instant.now().toEpochMilli() - BEGAN - monotonicMillis) / 60_000.0));
        });
    }

    private static void waitByReflection(long millis) throws Exception {
        Object monitor = new Object();
        synchronized (monitor) {
            Object.class.getMethod("wait", long.class).invoke(monitor, millis);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // One wait must last its whole time.
    private static void onMonitor(long millis) throws InterruptedException {
        Object monitor = new Object();
        synchronized (monitor) {
            monitor.wait(millis);
        }
    }

    @SuppressWarnings("WaitNotInLoop")
    private static void waitOn(Object monitor) {
        synchronized (monitor) {
            try {
                monitor.wait(20_000);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static void readNothing(long millis) throws IOException {
        try (ServerSocket silent = listen();
                Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
            socket.setSoTimeout((int) millis);
            int unused = socket.getInputStream().read();
        } catch (SocketTimeoutException expected) {
            // That is the timer.
        }
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static void untilRun(Consumer<Runnable> schedule) throws InterruptedException {
        CountDownLatch run = new CountDownLatch(1);
        schedule.accept(run::countDown);
        run.await();
    }

    private static void inThread(String name, Waiting waiting) {
        inThread(name, nextLength(), waiting);
    }

    private static void inThread(String name, long length, Waiting waiting) {
        new Thread(timed(name, length, waiting), name).start();
    }

    private static long nextLength() {
        lastLength += 600_000;
        return lastLength;
    }

    private static void inVirtualThread(String name, Waiting waiting) throws ReflectiveOperationException {
        Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, timed(name, nextLength(), waiting));
    }

    private static Runnable timed(String name, long length, Waiting waiting) {
        return () -> {
            try {
                long due = elapsed() + length;
                waiting.waitFor(length);
                fired(name, due);
            } catch (Exception e) {
                throw new IllegalStateException(name, e);
            }
        };
    }

    private static void fired(String name, long due) {
        System.out.println("fired," + name + "," + due + "," + elapsed());
    }

    private static long elapsed() {
        return System.currentTimeMillis() - BEGAN;
    }
}
