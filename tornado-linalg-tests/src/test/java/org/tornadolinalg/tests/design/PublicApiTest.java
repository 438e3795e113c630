package org.tornadolinalg.tests.design;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The public API is what the listings in api/ say. A line may be added there, never removed. */
class PublicApiTest {
  private static final String UPDATE = "tornadolinalg.api.update";

  @Test
  @Tag("once")
  void theApiIsAsListed() throws IOException {
    check("core", "org.tornadolinalg");
    check("ejml", "org.tornadolinalg.ejml");
    check("io", "org.tornadolinalg.io");
  }

  @Test
  @Tag("tornado")
  void theTornadoApiIsAsListed() throws IOException {
    check("tornadovm", "org.tornadolinalg.tornadovm");
  }

  private static void check(String module, String packageName) throws IOException {
    List<String> actual = signatures(packageName);
    Path listing = Path.of(System.getProperty("tornadolinalg.root"), "api", module + ".txt");
    List<String> listed = Files.exists(listing) ? Files.readAllLines(listing) : List.of();
    assertThat(actual)
        .as("nothing internal is exported")
        .noneMatch(line -> line.contains("internal."));
    assertThat(listed.stream().filter(line -> !actual.contains(line)))
        .as("removed from, or changed in, the API of %s", module)
        .isEmpty();
    if (Boolean.getBoolean(UPDATE)) {
      Files.write(listing, actual);
    } else {
      assertThat(actual.stream().filter(line -> !listed.contains(line)))
          .as("new in the API of %s; list it with -D%s=true", module, UPDATE)
          .isEmpty();
    }
  }

  private static List<String> signatures(String packageName) {
    return new ClassFileImporter()
            .withImportOption(
                location -> !location.contains("test-classes") && !location.contains("/test/"))
            .importPackages(packageName)
            .stream()
            .filter(type -> type.getPackageName().equals(packageName))
            .map(JavaClass::reflect)
            .filter(PublicApiTest::isExported)
            .flatMap(PublicApiTest::signatures)
            .map(
                line ->
                    line.replaceAll(
                        "\\b(org\\.tornadolinalg|java\\.lang|java\\.util(\\.function)?)\\.", ""))
            .sorted()
            .toList();
  }

  private static boolean isExported(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isExported(type.getEnclosingClass()));
  }

  private static Stream<String> signatures(Class<?> type) {
    String owner = type.getName() + ": ";
    Stream<String> supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Arrays.stream(type.getGenericInterfaces()))
            .map(parent -> "is a " + parent.getTypeName());
    Stream<String> executables =
        Stream.<Executable>concat(
                Arrays.stream(type.getConstructors()), Arrays.stream(type.getDeclaredMethods()))
            .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
            .map(Executable::toGenericString);
    Stream<String> fields =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> Modifier.isPublic(field.getModifiers()))
            .map(Field::toGenericString);
    return Stream.of(Stream.of(type.toGenericString()), supertypes, executables, fields)
        .flatMap(lines -> lines)
        .map(line -> owner + line.replace(type.getName() + ".", "").replace("public ", ""));
  }
}
