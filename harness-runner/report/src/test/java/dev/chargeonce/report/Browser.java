package dev.chargeonce.report;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Debian's chromium, with no network. */
final class Browser implements AutoCloseable {
    static final int WIDE = 1280;
    static final int NARROW = 390;

    private final ChromeDriver driver = new ChromeDriver(
            new ChromeDriverService.Builder()
                    .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                    .build(),
            new ChromeOptions()
                    .addArguments(
                            "--headless",
                            "--no-sandbox",
                            "--disable-dev-shm-usage",
                            "--host-resolver-rules=MAP * ~NOTFOUND"));

    void open(Path folder, int width) {
        driver.get("about:blank");
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        driver.get(folder.resolve("report.html").toUri().toString());
    }

    WebElement one(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Only what can be seen. */
    List<String> texts(String selector) {
        return all(selector).stream()
                .map(WebElement::getText)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Actions act() {
        return new Actions(driver);
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** With all that can be opened open. */
    boolean scrollsSideways() {
        driver.executeScript("document.querySelectorAll('details').forEach(each => each.open = true)");
        return (Boolean) evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth");
    }

    /** Errors of scripts, and anything that a page tried to fetch, since the last call. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
