package org.tornadolinalg.tests.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Java block of the manual: a whole source file, or statements that may follow some imports.
 *
 * @param line where its code starts in the page, counted from 1
 */
record Sample(String page, int line, String code) {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java *\\R(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^ *import [^;]+;");
  private static final String TYPE = "(?:(?:final|abstract) )?(?:class|record|interface) (\\w+)";

  private static final String USUAL_IMPORTS =
      """
      import static org.tornadolinalg.DType.*;
      import static org.tornadolinalg.Linalg.*;
      import java.nio.file.Path;
      import java.util.*;
      import java.util.function.*;
      import org.tornadolinalg.*;
      import org.tornadolinalg.ejml.*;
      import org.tornadolinalg.io.*;
      """;

  private static final String TORNADO_IMPORTS =
      """
      import org.tornadolinalg.tornadovm.*;
      import uk.ac.manchester.tornado.api.*;
      import uk.ac.manchester.tornado.api.enums.*;
      import uk.ac.manchester.tornado.api.types.arrays.*;
      """;

  /** Returns the samples of README.md and docs/, each page's in order. */
  static List<Sample> allUnder(Path root) throws IOException {
    List<Sample> samples = new ArrayList<>();
    try (Stream<Path> files = Stream.concat(Files.list(root), Files.list(root.resolve("docs")))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).sorted().toList()) {
        String text = Files.readString(page);
        for (MatchResult block : BLOCK.matcher(text).results().toList()) {
          int line = (int) text.substring(0, block.start(1)).lines().count() + 1;
          samples.add(new Sample(root.relativize(page).toString(), line, block.group(1)));
        }
      }
    }
    return samples;
  }

  boolean needsTornadoClasses() {
    return has("uk\\.ac\\.manchester|\\b(TaskGraph|GraphTasks|TornadoArrays)\\b");
  }

  /** The spark module's own tests run such a sample. */
  boolean needsSpark() {
    return has("org\\.apache\\.spark");
  }

  /** Returns whether it has code to run, and needs no file, argument or TornadoVM. */
  boolean isRunnable() {
    return (!isWholeFile() || has("void main\\("))
        && !needsTornadoClasses()
        && !has("Path\\.of\\(|args\\[|open\\(\"tornado");
  }

  /** Returns the lines that its comments of the form {@code // prints TEXT} promise. */
  List<String> promisedOutput() {
    return matches("// prints (.+)").map(String::strip).toList();
  }

  String simpleName() {
    return first("(?m)^public " + TYPE).or(() -> first("(?m)^" + TYPE)).orElse("Sample" + line);
  }

  String className() {
    return first("(?m)^package ([\\w.]+);").map(name -> name + ".").orElse("") + simpleName();
  }

  /** Returns a source file whose line numbers are those of the page. */
  String source() {
    String padding = "\n".repeat(line - 1);
    if (isWholeFile()) {
      return padding + code;
    }
    String imports =
        (USUAL_IMPORTS + (needsTornadoClasses() ? TORNADO_IMPORTS : "")).replace('\n', ' ')
            + IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining());
    String device = has("\\b(Device|var) device\\b") ? "" : "try (Device device = Device.open())";
    return "%s class %s { static void main(String[] args) throws Exception { %s {%s%s}}}"
        .formatted(imports, simpleName(), device, padding, IMPORT.matcher(code).replaceAll(""));
  }

  /** Statements may declare a local class, but not a public one, a package or a main method. */
  private boolean isWholeFile() {
    return has("(?m)^package |^public |void main\\(");
  }

  private boolean has(String regex) {
    return Pattern.compile(regex).matcher(code).find();
  }

  private Optional<String> first(String regex) {
    return matches(regex).findFirst();
  }

  private Stream<String> matches(String regex) {
    return Pattern.compile(regex).matcher(code).results().map(match -> match.group(1));
  }

  @Override
  public String toString() {
    return page + ":" + line;
  }
}
