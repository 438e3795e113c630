package org.tornadolinalg.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options of operations, as typed. The catalogue parses them, and knows who takes which. */
final class OperationOptions {
  final Map<String, String> given = new LinkedHashMap<>();

  @Option(
      names = "--rtol",
      order = 1,
      paramLabel = "X",
      description =
          "Drop singular values at or below X times the largest; for an iteration, stop at the relative residual X.")
  void rtol(String value) {
    given.put("rtol", value);
  }

  @Option(
      names = "--atol",
      order = 2,
      paramLabel = "X",
      description = "Drop singular values at or below X.")
  void atol(String value) {
    given.put("atol", value);
  }

  @Option(
      names = "--axis",
      order = 3,
      paramLabel = "0|1",
      description = "Work down each column (0) or across each row (1).")
  void axis(String value) {
    given.put("axis", value);
  }

  @Option(
      names = "--to",
      order = 4,
      paramLabel = "DTYPE",
      description = "The element type that convert gives.")
  void to(String value) {
    given.put("to", value);
  }

  @Option(
      names = "--ord",
      order = 5,
      paramLabel = "1|2|inf|fro",
      description = "The kind of norm, as in NumPy. The default is fro.")
  void ord(String value) {
    given.put("ord", value);
  }

  @Option(
      names = "--alpha",
      order = 6,
      paramLabel = "X",
      description = "The factor of scale and axpy.")
  void alpha(String value) {
    given.put("alpha", value);
  }

  @Option(
      names = "--power",
      order = 7,
      paramLabel = "N",
      description = "The exponent of matrixPower.")
  void power(String value) {
    given.put("power", value);
  }

  @Option(
      names = "--smallest",
      order = 8,
      paramLabel = "N",
      description = "How many of the smallest eigenvalues lanczos finds. The default is 1.")
  void smallest(String value) {
    given.put("smallest", value);
  }

  @Option(
      names = "--largest",
      order = 9,
      paramLabel = "N",
      description = "How many of the largest eigenvalues lanczos finds instead.")
  void largest(String value) {
    given.put("largest", value);
  }
}
