package org.tornadolinalg.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;

/** Writes a file beside its destination, then renames it. */
final class AtomicFile {
  private static final int MOST_LINKS = 40;

  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  static void write(Path file, Content content) {
    Path target = target(file);
    Path draft = target.resolveSibling(".linalg-" + UUID.randomUUID() + ".tmp");
    Thread cleanUp = new Thread(() -> drop(draft));
    unlessExiting(() -> Runtime.getRuntime().addShutdownHook(cleanUp));
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
        keepAccess(target, draft);
        content.writeTo(out);
      }
      force(draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new FileAccessException("write", file, e);
    } finally {
      drop(draft);
      unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(cleanUp));
    }
  }

  private static void unlessExiting(Runnable changeOfHooks) {
    try {
      changeOfHooks.run();
    } catch (IllegalStateException expected) {
      // An application may save its state from a hook of its own, which no clean-up must race.
    }
  }

  /** Returns the file that a write replaces, through any links, having checked that it may. */
  static Path target(Path file) {
    Path target = file.toAbsolutePath();
    try {
      for (int links = 0; Files.isSymbolicLink(target); links++) {
        if (links == MOST_LINKS) {
          throw new FileAccessException("write", file, "its links form a loop");
        }
        target = target.resolveSibling(Files.readSymbolicLink(target));
      }
    } catch (IOException e) {
      throw new FileAccessException("write", file, e);
    }
    Path folder = target.getParent();
    boolean exists = Files.exists(target);
    if (folder == null || (exists && !Files.isRegularFile(target))) {
      throw new FileAccessException("write", file, "it is a folder, a pipe or a device");
    }
    if (!Files.isDirectory(folder)) {
      throw new FileAccessException("write", file, "there is no folder " + folder);
    }
    if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
      throw new FileAccessException("write", file, "permission denied");
    }
    return target;
  }

  /** An interrupt closes a channel, yet a thread that is told to stop may be saving its work. */
  private static void force(Path draft) throws IOException {
    boolean interrupted = Thread.interrupted();
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    } catch (ClosedByInterruptException _) {
      force(draft);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void keepAccess(Path target, Path draft) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(draft, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    if (view == null || !Files.exists(target)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    if (!old.permissions().equals(view.readAttributes().permissions())) {
      view.setPermissions(old.permissions());
    }
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException expected) {
      // Only root can give a file away, and only a member can give it to a group.
    }
  }

  private static void drop(Path draft) {
    try {
      Files.deleteIfExists(draft);
    } catch (IOException expected) {
      // The failure that led here is the one to report.
    }
  }
}
