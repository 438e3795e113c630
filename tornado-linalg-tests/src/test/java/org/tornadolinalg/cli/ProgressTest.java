package org.tornadolinalg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("once")
class ProgressTest {
  @Test
  @Timeout(300)
  void aTerminalGetsABarThatLeavesNoTrace() throws InterruptedException {
    StringWriter screen = new StringWriter();
    System.setProperty(Progress.TERMINAL, "true");
    try (Progress progress = new Progress(new PrintWriter(screen), "pinv", 2)) {
      progress.begin("reading");
      progress.begin("on jvm");
      while (!screen.toString().contains("on jvm")) {
        Thread.sleep(20);
      }
    } finally {
      System.clearProperty(Progress.TERMINAL);
    }
    assertThat(screen.toString())
        .contains("\rpinv [==========          ] 1/2 (")
        .endsWith("\r" + " ".repeat(79) + "\r")
        .doesNotContain("\n");
  }
}
