package org.tornadolinalg.tornadovm.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A private folder that lasts as long as the process. */
final class Scratch {
  /** Empty if none could be made. */
  static final Optional<Path> FOLDER = create();

  private Scratch() {}

  private static Optional<Path> create() {
    try {
      Path folder = Files.createTempDirectory("tornado-linalg");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> delete(folder), "tornado-linalg-cleanup"));
      return Optional.of(folder);
    } catch (IOException | IllegalStateException _) {
      return Optional.empty();
    }
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.deleteIfExists(file);
      }
      Files.delete(folder);
    } catch (IOException _) {
      // The system empties its temporary folder in time.
    }
  }
}
