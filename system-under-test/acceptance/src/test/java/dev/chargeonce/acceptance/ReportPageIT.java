package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Needs Debian's chromium and chromium-driver. */
@Tag("examples")
class ReportPageIT {
    private static final String MARKUP = "<img src=x onerror=\"document.title=1\">";

    @Test
    void aLinkAndARedCellLeadToTheFindingByKeyboard(@TempDir Path folder) throws Exception {
        Launch run = Stranger.copy(
                        "kiosk", folder, text -> text.replace("subtotal:", "note: '" + MARKUP + "', subtotal:"))
                .launch("explore", "--actions=lose-reply", "--fail-fast", "--set=mode=keyless");
        WebDriver browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                        .build(),
                new ChromeOptions()
                        .addArguments(
                                "--headless",
                                "--no-sandbox",
                                "--disable-dev-shm-usage",
                                "--host-resolver-rules=MAP * ~NOTFOUND"));
        try {
            browser.get(run.folder().resolve("report.html").toUri().toString());
            assertThat(browser.findElement(By.tagName("h1")).getText())
                    .as(run.output())
                    .isEqualTo("Violated");

            browser.findElement(By.partialLinkText("Finding 1")).sendKeys(Keys.ENTER);
            WebElement finding = browser.findElement(By.cssSelector(":target"));
            assertThat(finding.findElement(By.tagName("h2")).getText()).contains("Charged more than once");
            assertThat(finding.findElements(By.cssSelector(".diagram .money"))).hasSizeGreaterThan(1);
            assertThat(finding.findElement(By.cssSelector(".diagram .fault")).getText())
                    .contains("reply LOST");
            assertThat(finding.getDomProperty("textContent")).contains("<img src=x");
            assertThat(browser.findElements(By.tagName("img"))).isEmpty();

            browser.findElement(By.linkText("Coverage")).sendKeys(Keys.ENTER);
            browser.findElement(By.cssSelector(".grid .violated a")).sendKeys(Keys.ENTER);
            Awaitility.await()
                    .untilAsserted(() -> assertThat(browser.findElement(By.cssSelector(".finding:target"))
                                    .getText())
                            .contains("lose-reply at kiosk call charge"));
        } finally {
            browser.quit();
        }
    }
}
