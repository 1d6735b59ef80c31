package dev.chargeonce.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;

/** Fills the templates of the HTML reports. Every value is escaped; only the harness's own scripts and styles are not. */
public final class Pages {
    private static final String CHARTS = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    private Pages() {}

    public static String render(String template, Object model, boolean withCharts) {
        Map<String, String> assets = Map.of(
                "style", (withCharts ? resource(CHARTS + "uPlot.min.css") : "") + resource("/report/report.css"),
                "script",
                        resource("/report/report.js")
                                + (withCharts
                                        ? resource(CHARTS + "uPlot.iife.min.js") + resource("/report/soak.js")
                                        : ""));
        return new DefaultMustacheFactory("report")
                .compile(template + ".mustache")
                .execute(new StringWriter(), new Object[] {assets, model})
                .toString();
    }

    private static String resource(String path) {
        try (InputStream bytes = requireNonNull(Pages.class.getResourceAsStream(path), path)) {
            return new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String seconds(double seconds) {
        long whole = Math.round(seconds);
        if (seconds < 120) {
            return String.format(Locale.ROOT, "%.1f s", seconds);
        }
        return whole < 7_200
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3_600 + " h " + whole / 60 % 60 + " min";
    }

    /** An instant as it is stored, to the minute. */
    public static String date(String began) {
        return began.isEmpty() ? "undated" : began.replaceFirst("T(\\d\\d:\\d\\d).*", " $1");
    }

    /** Reads as "1 order" or "1,200 orders". */
    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
