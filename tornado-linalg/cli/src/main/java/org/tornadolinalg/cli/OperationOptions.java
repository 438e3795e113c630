package org.tornadolinalg.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.tornadolinalg.cli.catalogue.Option;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The catalogue's options, as typed. The catalogue parses them, and knows who takes which. */
final class OperationOptions {
  private final Map<String, OptionSpec> declared = new LinkedHashMap<>();

  @Spec
  void declare(CommandSpec mixin) {
    for (Option<?> option : Option.all()) {
      OptionSpec spec =
          OptionSpec.builder("--" + option.name())
              .type(String.class)
              .order(1)
              .paramLabel(option.label())
              .description(option.description())
              .build();
      if (declared.putIfAbsent(option.name(), spec) == null) {
        mixin.addOption(spec);
      }
    }
  }

  Map<String, String> given() {
    Map<String, String> given = new LinkedHashMap<>();
    declared.forEach(
        (name, spec) -> {
          if (spec.getValue() instanceof String text) {
            given.put(name, text);
          }
        });
    return given;
  }
}
