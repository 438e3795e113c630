package org.tornadolinalg.tornadovm.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import org.tornadolinalg.internal.spi.KernelCacheFolder;

/**
 * A folder of kernel sources, each beside a digest of its key and text. The source is kept byte for
 * byte, so that the driver's own cache knows it. An entry that is damaged, or that another user
 * could have written, is as good as absent.
 */
final class SourceFolder {
  private static final System.Logger LOG = System.getLogger("org.tornadolinalg");

  private final Path folder;

  SourceFolder(Path folder) {
    this.folder = folder;
  }

  static SourceFolder lasting() {
    return new SourceFolder(KernelCacheFolder.kernels());
  }

  static String digest(byte[] first, byte[] second) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(first);
      return HexFormat.of().formatHex(sha.digest(second), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  Optional<Path> find(String key) {
    return read(key).map(_ -> file(key));
  }

  private Optional<String> read(String key) {
    try {
      if (!Files.isRegularFile(file(key)) || !isPrivate()) {
        return Optional.empty();
      }
      String source = Files.readString(file(key));
      return Files.readString(sealFile(key)).equals(seal(key, source))
          ? Optional.of(source)
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Writes an entry whole or not at all. */
  void write(String key, String source) {
    try {
      if (isPosix()) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder);
      }
      replace(file(key), source);
      replace(sealFile(key), seal(key, source));
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "a kernel was not cached in " + folder, e);
    }
  }

  void delete(String key) {
    try {
      Files.deleteIfExists(file(key));
      Files.deleteIfExists(sealFile(key));
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "a kernel was not removed from " + folder, e);
    }
  }

  private boolean isPrivate() throws IOException {
    if (!isPosix()) {
      return true;
    }
    PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
    Optional<Path> ours = Scratch.FOLDER;
    return !attributes.permissions().contains(GROUP_WRITE)
        && !attributes.permissions().contains(OTHERS_WRITE)
        && (ours.isPresent()
            ? attributes.owner().equals(Files.getOwner(ours.get()))
            : attributes.owner().getName().equals(System.getProperty("user.name")));
  }

  private boolean isPosix() {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private Path file(String key) {
    return folder.resolve(key + ".cl");
  }

  private Path sealFile(String key) {
    return folder.resolve(key + ".sha");
  }

  private static String seal(String key, String source) {
    return digest(key.getBytes(UTF_8), source.getBytes(UTF_8));
  }

  private void replace(Path target, String text) throws IOException {
    Path draft = Files.createTempFile(folder, "draft", null);
    try {
      Files.writeString(draft, text);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
