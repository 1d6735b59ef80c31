package dev.chargeonce.report;

import static dev.chargeonce.report.WrittenRun.CHARGE;
import static dev.chargeonce.report.WrittenRun.CONFIRM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chargeonce.history.Event;
import dev.chargeonce.report.WrittenRun.Fate;
import dev.chargeonce.trend.Trend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;

/** The pages in a browser, made from written-out histories. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PagesTest {
    private static final String TODAY = "2027-03-01T02:00:00Z";

    private final Browser browser = new Browser();

    @AfterEach
    void noPageHadAnError() {
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    void closeTheBrowser() {
        browser.close();
    }

    private static Path twoFindings(Path folder) throws IOException {
        return new WrittenRun(TODAY)
                .exploring()
                .strike("pay", "lose-reply", CHARGE, 0, Fate.PAID)
                .strike("pay", "kill-after", CHARGE, 0, Fate.CHARGED_TWICE)
                .strike("gift", "kill-after", CHARGE, 0, Fate.CHARGED_TWICE)
                .strike("rent", "kill-after", CHARGE, 0, Fate.PAID)
                .strike("pay", "reject", CONFIRM, 0, Fate.STUCK)
                .untried("pause", CONFIRM)
                .untried("reject", CONFIRM)
                .untried("pause", CHARGE)
                .reportIn(folder);
    }

    private static Path violatedSoak(Path folder) throws IOException {
        return new WrittenRun(TODAY)
                .soaking()
                .strike("pay", "lose-reply", CHARGE, 0, Fate.PAID)
                .load(10)
                .strike("pay", "kill-after", CHARGE, 10_000, Fate.CHARGED_TWICE)
                .load(10)
                .restFor(20_000)
                .strike("pay", "reject", CONFIRM, 0, Fate.PAID)
                .load(10)
                .add(now -> new Event.LeftOut(now, "missed", Event.LeftOut.Reason.NEVER_FIRED, 1, null))
                .reportIn(folder);
    }

    private void follow(WebElement link, String target) {
        link.sendKeys(Keys.ENTER);
        await().until(() -> target.equals(browser.focused().getDomAttribute("id")));
    }

    @Test
    void eachOfSeveralFindingsHasATitleALinkAndItsEvidence(@TempDir Path folder) throws IOException {
        browser.open(twoFindings(folder), Browser.WIDE);

        assertThat(browser.texts("nav li"))
                .containsExactly(
                        "Finding 1: Charged more than once 2 orders", "Finding 2: Order never finished (OPEN) 1 order");
        assertThat(browser.one("header").getText()).contains("2027-03-01 02:00", "8,210 KRW + 8,210 KRW");
        follow(browser.one("nav li:last-child a"), "finding-2");
        assertThat(browser.texts("#finding-1 .money small"))
                .containsExactly("idempotency key first-key-3", "a different idempotency key second-key-3");
        assertThat(browser.texts("#finding-1 .again"))
                .singleElement()
                .asString()
                .contains("deliver commands AGAIN");
        Rectangle lane = browser.all("#finding-1 .lanes b").stream()
                .filter(each -> each.getText().equals("payment"))
                .findFirst()
                .orElseThrow()
                .getRect();
        assertThat(browser.one("#finding-1 .fault p").getRect().x).isBetween(lane.x, lane.x + lane.width);
        assertThat(browser.one("#words").getText()).contains("The service is killed before it gets the reply");
    }

    @Test
    void foldedStepsOpenAndTheLogIsTextAboutThisOrderOnly(@TempDir Path folder) throws IOException {
        browser.open(twoFindings(folder), Browser.WIDE);
        assertThat(browser.one("#finding-1 .diagram").getText()).doesNotContain("insert:points");

        browser.one("#finding-1 .diagram summary").sendKeys(Keys.ENTER);
        browser.one("#finding-1 .log summary").sendKeys(Keys.ENTER);

        assertThat(browser.one("#finding-1 .diagram").getText()).contains("insert:points");
        assertThat(browser.one("#finding-1 .log pre").getText().lines())
                .hasSize(2)
                .allMatch(line -> line.endsWith("-key-3 " + WrittenRun.MARKUP));
        assertThat(browser.all("img")).isEmpty();
    }

    @Test
    void theReplayCommandFollowsAFolderThatWasMoved(@TempDir Path folder) throws IOException {
        Path moved = Files.move(twoFindings(folder.resolve("written")), folder.resolve("my download"));
        browser.open(moved, Browser.WIDE);
        String command = "./chargeonce replay '" + moved.resolve("replays/2.yaml") + "'";

        browser.one("#finding-2 button").click();
        browser.one("#finding-2 .replay summary").click();

        assertThat(browser.one("#finding-2 .command pre").getText()).isEqualTo(command);
        assertThat(browser.one("#finding-2 .replay pre").getText()).contains("do: reject", "found:", "seed: 7");
        assertThat(Files.readString(moved.resolve("report.html"))).doesNotContain(folder.toString());
        browser.evaluate("document.body.appendChild(document.createElement('textarea')).focus()");
        browser.focused().sendKeys(Keys.CONTROL, "v");
        assertThat(browser.focused().getDomProperty("value")).isEqualTo(command);
    }

    @Test
    void anExplorationSaysWhatItLeftAndARedCellLeadsToItsFinding(@TempDir Path folder) throws IOException {
        browser.open(twoFindings(folder), Browser.WIDE);

        assertThat(browser.one("#gaps").getText())
                .contains("5 of 8 (62%)", "./chargeonce explore --system shop.yaml --set 'mode=a b' --seed 7");
        assertThat(browser.texts(".largest li").get(0)).startsWith("payment call charge, which moves money");
        assertThat(browser.texts(".cell.violated"))
                .containsExactly("1 violated\n1 untried\nfinding 2", "2 violated\n1 held\nfinding 1");

        follow(browser.one("a[href='#coverage']"), "coverage");
        browser.act().sendKeys(Keys.TAB, Keys.TAB).perform();
        follow(browser.focused(), "finding-1");
        browser.one(".grid a[href='#finding-1']").sendKeys(Keys.ARROW_RIGHT);
        assertThat(browser.focused().getText()).isEqualTo("1 held");
    }

    @Test
    void theGridKeepsItsLabelsAsItScrolls(@TempDir Path folder) throws IOException {
        browser.open(twoFindings(folder), Browser.NARROW);
        int labelX = browser.one(".grid th[scope=row]").getRect().x;
        int cellX = browser.one(".cell").getRect().x;

        browser.evaluate("document.querySelector('.scroll').scrollLeft = 100");

        assertThat(browser.one(".cell").getRect().x).isEqualTo(cellX - 100);
        assertThat(browser.one(".grid th[scope=row]").getRect().x).isEqualTo(labelX);
    }

    @Test
    void anInconclusiveRunGivesItsReasonAndClaimsNothing(@TempDir Path folder) throws IOException {
        new WrittenRun(TODAY)
                .add(now -> new Event.Trouble(now, "payment did not start: " + WrittenRun.MARKUP))
                .reportIn(folder);
        browser.open(folder, Browser.NARROW);

        assertThat(browser.one("h1").getText()).isEqualTo("Inconclusive");
        assertThat(browser.one("main > :first-child").getText()).contains("payment did not start: <img");
        assertThat(browser.all("img, .finding")).isEmpty();
        assertThat(browser.one("#gaps").getText())
                .contains("before the run ended early", "named scenarios", "./chargeonce run --system shop.yaml");
        assertThat(browser.scrollsSideways()).isFalse();
    }

    @Test
    void aViolatedSoakNamesOnlyWhatWasGoingOnAtEachMoment(@TempDir Path folder) throws IOException {
        browser.open(violatedSoak(folder), Browser.WIDE);
        browser.one("#faults summary").click();

        assertThat(browser.texts("nav li")).containsExactly("Finding 1: Charged more than once 1 order");
        assertThat(browser.one("header").getText()).contains("3 of 4 (75%)");
        assertThat(browser.texts("#faults tbody tr").get(1))
                .isEqualTo("kill-after payment call charge: KILLED payment 0:00:10 10.0 s 5.0 s");
        assertThat(legendAt(8)).endsWith("no outage");
        assertThat(legendAt(15)).endsWith("during kill-after of payment");
        assertThat(legendAt(23)).endsWith("recovering from kill-after of payment");
        assertThat(legendAt(30)).endsWith("no outage");
        assertThat(legendAt(45)).endsWith("the harness is placing no orders");
    }

    @Test
    void theChartsOfASoakZoomTogether(@TempDir Path folder) throws IOException {
        browser.open(violatedSoak(folder), Browser.WIDE);
        String axes =
                "[...new Set(charts.map(({ bbox, scales }) => [bbox.left, bbox.width, scales.x.min, scales.x.max].join()))]";
        List<?> before = (List<?>) browser.evaluate(axes);

        browser.act()
                .moveToElement(firstChart())
                .clickAndHold()
                .moveByOffset(200, 0)
                .release()
                .perform();

        assertThat(before).hasSize(1);
        await().until(() -> !before.equals(browser.evaluate(axes)));
        assertThat((List<?>) browser.evaluate(axes)).hasSize(1);
    }

    private WebElement firstChart() {
        browser.evaluate("document.querySelector('.chart').scrollIntoView({ block: 'center' })");
        return browser.one(".chart .u-over");
    }

    private String legendAt(int seconds) {
        WebElement chart = firstChart();
        int x = ((Number) browser.evaluate("charts[1].valToPos(" + seconds + ", 'x')")).intValue();
        browser.act().moveToElement(chart, x - chart.getRect().width / 2, 0).perform();
        return browser.one(".chart .u-value").getText();
    }

    private static Path night(Path folder, int day, String action, Fate fate) throws IOException {
        return new WrittenRun("2027-03-0" + day + "T02:00:00Z")
                .add(now -> new Event.Exploring(now, 1, 1, 1, "plan", List.of(), List.of()))
                .strike("pay", action, CHARGE, 0, fate)
                .reportIn(folder.resolve("night #" + day));
    }

    private static Path trend(Path out, Path... folders) throws IOException {
        new Trend(List.of(folders)).writeTo(Files.createDirectories(out));
        return out;
    }

    @Test
    void aFindingIsNewRepeatedNotTestedAndGone(@TempDir Path folder) throws IOException {
        Path open = trend(
                folder.resolve("trends/early/open"),
                night(folder, 1, "kill-after", Fate.CHARGED_TWICE),
                night(folder, 2, "kill-after", Fate.CHARGED_TWICE));
        Path untested = trend(folder.resolve("untested"), open, night(folder, 3, "lose-reply", Fate.PAID));
        Path gone = trend(folder.resolve("gone"), untested, night(folder, 4, "kill-after", Fate.PAID));

        browser.open(open, Browser.WIDE);
        assertThat(browser.texts("#findings .badge")).containsExactly("still open");
        browser.open(untested, Browser.WIDE);
        assertThat(browser.texts("#findings .badge")).containsExactly("not tested");
        browser.open(trend(folder.resolve("carried"), gone), Browser.NARROW);
        assertThat(browser.texts("#findings .badge")).containsExactly("gone");
        assertThat(browser.texts(".changes .badge")).containsExactly("gone", "not tested", "repeated", "new");
        assertThat(browser.texts("#findings dd"))
                .containsExactly("2027-03-01 02:00", "2027-03-02 02:00", "2027-03-04 02:00", "2 runs");
        assertThat(browser.scrollsSideways()).isFalse();

        browser.one("#findings a").click();
        await().until(() -> "finding-1".equals(browser.focused().getDomAttribute("id")));
        assertThat(browser.one("header").getText()).contains("2027-03-01 02:00");
    }

    @Test
    void onANarrowScreenTheEvidenceComesFirstAndNothingSpillsOut(@TempDir Path folder) throws IOException {
        for (Path run : List.of(twoFindings(folder.resolve("run")), violatedSoak(folder.resolve("soak")))) {
            browser.open(run, Browser.NARROW);

            assertThat(browser.one("main > :first-child").getDomAttribute("id")).isEqualTo("finding-1");
            assertThat(browser.texts("#finding-1 .money"))
                    .hasSize(2)
                    .allMatch(text -> text.contains("payment → gateway"));
            assertThat(browser.scrollsSideways()).isFalse();
        }
    }
}
