package org.tornadolinalg.tests.design;

import java.io.IOException;
import java.util.Arrays;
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
    ApiListing.check("core", Signatures.of("org.tornadolinalg"));
    ApiListing.check("ejml", Signatures.of("org.tornadolinalg.ejml"));
    ApiListing.check("io", Signatures.of("org.tornadolinalg.io"));
  }

  @Test
  @Tag("tornado")
  void theTornadoApiIsAsListed() throws IOException {
    ApiListing.check("tornadovm", Signatures.of("org.tornadolinalg.tornadovm"));
  }

  @Test
  @Tag("once")
  void theCommandIsAsListed() throws IOException {
    Stream<String> operations = Catalogue.operations().stream().flatMap(PublicApiTest::usage);
    Stream<String> options = options(new CommandLine(Main.class).getCommandSpec());
    ApiListing.check("command", Stream.concat(options, operations).distinct().sorted().toList());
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
}
