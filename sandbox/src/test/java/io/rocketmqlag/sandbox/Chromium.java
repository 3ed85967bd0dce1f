package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Loads pages in a real headless browser. */
final class Chromium {
    private Chromium() {}

    /** Returns the page as it stands once its scripts have run, and saves target/screenshots/NAME.png. */
    static Document open(String url, String name) {
        Path folder = Workspace.folder("chromium");
        Path screenshot = Programs.buildFolder().resolve("screenshots").resolve(name + ".png");
        Unchecked.run(() -> {
            Files.createDirectories(screenshot.getParent());
            Files.deleteIfExists(screenshot);
        });
        List<String> command = new ArrayList<>(List.of(
                Programs.find(
                        "chromium",
                        "chromium-browser",
                        "google-chrome",
                        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                        "/Applications/Chromium.app/Contents/MacOS/Chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--use-mock-keychain",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Ports.LOOPBACK,
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=1400,900",
                "--screenshot=" + screenshot,
                "--dump-dom"));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--no-sandbox");
        }
        command.add(url);
        Child browser = new Child(folder, command);
        assertThat(browser.exitCode()).as(browser::stderr).isZero();
        assertThat(screenshot).isNotEmptyFile();
        return Jsoup.parse(browser.stdout(), url);
    }
}
