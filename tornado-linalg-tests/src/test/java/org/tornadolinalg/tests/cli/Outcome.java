package org.tornadolinalg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.cli.Main;

/** What one run of the command, in this process, gave. */
record Outcome(int status, String out, String err) {
  /** Splits the line at spaces; each {@code %s} stands for the next of the values. */
  static Outcome of(String line, Object... values) {
    List<Object> rest = new ArrayList<>(List.of(values));
    String[] args =
        Arrays.stream(line.split(" "))
            .filter(word -> !word.isEmpty())
            .map(word -> word.contains("%s") ? word.formatted(rest.removeFirst()) : word)
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.execute(new PrintWriter(out), new PrintWriter(err), args);
    return new Outcome(status, out.toString(), err.toString());
  }

  String succeeded() {
    assertThat(status).as(out + err).isZero();
    return out;
  }

  JsonObject json() {
    return JsonParser.parseString(out).getAsJsonObject();
  }

  void refusedWith(String cause) {
    assertThat(status).as(out + err).isEqualTo(2);
    assertThat(out).isEmpty();
    assertThat(err)
        .hasLineCount(1)
        .startsWith("linalg: ")
        .contains(cause)
        .doesNotContain("Exception", "internal error");
  }
}
