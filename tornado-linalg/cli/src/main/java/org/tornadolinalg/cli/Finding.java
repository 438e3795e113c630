package org.tornadolinalg.cli;

import com.google.gson.JsonObject;
import java.util.Locale;

/**
 * One line of doctor's report.
 *
 * @param remedy what to do about it, or nothing
 */
record Finding(String subject, Status status, String detail, String remedy) {
  enum Status {
    OK,
    /** Everything gives right answers, but something is slower or missing. */
    WARNING,
    /** A device gives wrong answers, or the chosen one cannot be opened. */
    FAULT;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Finding ok(String subject, String detail) {
    return new Finding(subject, Status.OK, detail, "");
  }

  static Finding warning(String subject, String detail, String remedy) {
    return new Finding(subject, Status.WARNING, detail, remedy);
  }

  static Finding fault(String subject, String detail, String remedy) {
    return new Finding(subject, Status.FAULT, detail, remedy);
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("subject", subject);
    json.addProperty("status", status.label());
    json.addProperty("detail", detail);
    json.addProperty("remedy", remedy.isEmpty() ? null : remedy);
    return json;
  }
}
