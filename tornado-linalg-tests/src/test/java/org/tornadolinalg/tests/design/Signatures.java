package org.tornadolinalg.tests.design;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists what a package exports, a member to a line. */
public final class Signatures {
  private Signatures() {}

  public static List<String> of(String packageName) {
    return new ClassFileImporter()
            .withImportOption(
                location -> !location.matches(Pattern.compile(".*/(test-classes|tests?)/.*")))
            .importPackages(packageName)
            .stream()
            .filter(type -> type.getPackageName().equals(packageName))
            .map(JavaClass::reflect)
            .filter(Signatures::isExported)
            .flatMap(Signatures::signatures)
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
            .map(Executable::toGenericString)
            // Users cannot extend a sealed class, so its subclasses may come to narrow a result.
            .map(line -> type.isSealed() ? line.replace("final ", "") : line);
    Stream<String> fields =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> Modifier.isPublic(field.getModifiers()))
            .map(Field::toGenericString);
    return Stream.of(Stream.of(type.toGenericString()), supertypes, executables, fields)
        .flatMap(lines -> lines)
        .map(line -> owner + line.replace(type.getName() + ".", "").replace("public ", ""));
  }
}
