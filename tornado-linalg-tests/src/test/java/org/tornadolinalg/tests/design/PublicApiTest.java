package org.tornadolinalg.tests.design;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.cli.Main;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.cli.catalogue.Operation;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The public API, and the command, are what the listings in api/ say. */
class PublicApiTest {

  @Test
  @Tag("once")
  void theApiIsAsListed() throws IOException {
    check("core", signatures("org.tornadolinalg"));
    check("ejml", signatures("org.tornadolinalg.ejml"));
    check("io", signatures("org.tornadolinalg.io"));
  }

  @Test
  @Tag("tornado")
  void theTornadoApiIsAsListed() throws IOException {
    check("tornadovm", signatures("org.tornadolinalg.tornadovm"));
  }

  @Test
  @Tag("once")
  void theCommandIsAsListed() throws IOException {
    Stream<String> operations = Catalogue.operations().stream().flatMap(PublicApiTest::usage);
    Stream<String> options = options(new CommandLine(Main.class).getCommandSpec());
    check("command", Stream.concat(options, operations).distinct().sorted().toList());
  }

  private static Stream<String> options(CommandSpec command) {
    String owner = command.qualifiedName();
    Stream<String> own =
        command.options().stream()
            .flatMap(
                option ->
                    Arrays.stream(option.names())
                        .map(
                            name ->
                                "%s: %s%s%s"
                                    .formatted(
                                        owner,
                                        name,
                                        option.negatable() ? ", negatable" : "",
                                        option.arity().max() > 0 ? " VALUE" : "")));
    Stream<String> inner =
        command.subcommands().values().stream().flatMap(sub -> options(sub.getCommandSpec()));
    return Stream.of(Stream.of(owner), own, inner).flatMap(lines -> lines);
  }

  /** Gives each option a line of its own, so that one more is an addition and not a change. */
  private static Stream<String> usage(Operation operation) {
    String owner = "operation " + operation.name() + ": ";
    Stream<String> options =
        Arrays.stream(operation.usage().split(" ")).filter(word -> word.startsWith("[--"));
    String required = operation.usage().replaceAll("^\\S+ | \\[--\\w+]", "");
    String bareName =
        "operation %s: means %s"
            .formatted(operation.function(), Catalogue.find(operation.function()));
    return Stream.concat(
        Stream.concat(Stream.of(required), options).map(line -> owner + line),
        Stream.of(bareName).filter(_ -> !operation.function().equals(operation.name())));
  }

  private static void check(String name, List<String> actual) throws IOException {
    new ApiListing(Path.of(System.getProperty("tornadolinalg.root"), "api", name + ".txt"))
        .check(actual, Boolean.getBoolean(ApiListing.UPDATE));
  }

  private static List<String> signatures(String packageName) {
    return new ClassFileImporter()
            .withImportOption(
                location -> !location.matches(Pattern.compile(".*/(test-classes|tests?)/.*")))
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
