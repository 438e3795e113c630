package org.tornadolinalg.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Runs cases.json, whose answers come from 80-digit arithmetic, through the catalogue. */
class CasesTest extends OnDevice {
  private static final Map<String, Class<? extends LinalgException>> ERRORS =
      Map.of(
          "shape", ShapeException.class,
          "inexact", InexactConversionException.class,
          "non-finite", NonFiniteException.class,
          "not-positive-definite", NotPositiveDefiniteException.class);

  record Case(JsonObject json) {
    JsonObject expect() {
      return json.getAsJsonObject("expect");
    }

    Call call() {
      Map<String, String> options = new LinkedHashMap<>();
      json.getAsJsonObject("opts")
          .asMap()
          .forEach((name, value) -> options.put(name, value.getAsString()));
      return Catalogue.find(json.get("op").getAsString())
          .call(
              json.getAsJsonArray("args").asList().stream()
                  .map(arg -> operand(arg.getAsJsonObject()))
                  .toList(),
              options);
    }

    @Override
    public String toString() {
      return json.get("id").getAsString();
    }
  }

  static List<Case> cases() throws IOException {
    try (Reader reader =
        new InputStreamReader(
            CasesTest.class.getResourceAsStream("/conformance/cases.json"),
            StandardCharsets.UTF_8)) {
      return JsonParser.parseReader(reader).getAsJsonArray().asList().stream()
          .map(json -> new Case(json.getAsJsonObject()))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theDeviceMeets(Case c) {
    Call call = c.call();
    if (c.expect().has("error")) {
      assertThatThrownBy(call::run).isInstanceOf(ERRORS.get(c.expect().get("error").getAsString()));
      return;
    }
    DeviceArray result = call.run();
    assertThat(result.dtype()).isEqualTo(dtype(c.expect()));
    if (c.expect().has("wrap")) {
      assertThat(result).isInstanceOf(Diagonal.class);
    }
    assertValues(c, result.toHost());
  }

  @Tag("once")
  @ParameterizedTest
  @MethodSource("cases")
  void theReferenceMeets(Case c) {
    Call call = c.call();
    if (c.expect().has("error")) {
      assertThatThrownBy(call::reference)
          .isInstanceOf(ERRORS.get(c.expect().get("error").getAsString()));
      return;
    }
    Expected expected = call.reference();
    assertThat(expected.dtype()).isEqualTo(dtype(c.expect()));
    assertValues(c, expected.toHost());
    assertThat(expected.relativeError(call.run())).isLessThanOrEqualTo(expected.tolerance());
  }

  private static void assertValues(Case c, HostArray actual) {
    HostArray stored = host(c.expect());
    boolean diagonal = c.expect().has("wrap");
    int n = stored.rows();
    assertThat(actual.shape()).isEqualTo(diagonal ? new int[] {n, n} : stored.shape());
    double largest =
        IntStream.range(0, (int) stored.size())
            .mapToDouble(k -> stored.getComplex(k).abs())
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    for (int k = 0; k < actual.size(); k++) {
      Complex found = actual.getComplex(k);
      Complex wanted =
          diagonal && k / n != k % n ? Host.ZERO : stored.getComplex(diagonal ? k / n : k);
      if (Double.isFinite(wanted.abs())) {
        assertThat(found.minus(wanted).abs())
            .as("entry %d is %s, not %s", k, found, wanted)
            .isLessThanOrEqualTo(c.json.get("rtol").getAsDouble() * largest);
      } else {
        assertThat(found).as("entry %d", k).isEqualTo(wanted);
      }
    }
  }

  private static DeviceArray operand(JsonObject json) {
    DeviceArray stored = DEVICE.upload(host(json));
    if (!json.has("wrap")) {
      return stored;
    }
    return switch (json.get("wrap").getAsString()) {
      case "diagonal" -> ((DeviceVector) stored).asDiagonal();
      case "transpose" -> ((Dense) stored).transpose();
      case "adjoint" -> ((Dense) stored).adjoint();
      case "lower" -> ((Dense) stored).lower();
      case "upper" -> ((Dense) stored).upper();
      case "symmetric" -> ((Dense) stored).hermitian();
      default -> throw new AssertionError("unknown wrapper " + json.get("wrap"));
    };
  }

  private static DType dtype(JsonObject json) {
    return DType.parse(json.get("dtype").getAsString());
  }

  private static HostArray host(JsonObject json) {
    HostArray host =
        HostArray.zeros(
            dtype(json),
            json.getAsJsonArray("shape").asList().stream()
                .mapToInt(JsonElement::getAsInt)
                .toArray());
    List<String> numbers =
        json.getAsJsonArray("data").asList().stream()
            .flatMap(
                entry ->
                    entry.isJsonArray()
                        ? entry.getAsJsonArray().asList().stream()
                        : Stream.of(entry))
            .map(
                number ->
                    number
                        .getAsString()
                        .replace("nan", "NaN")
                        .replace("inf", "Infinity")
                        .replace("true", "1")
                        .replace("false", "0"))
            .toList();
    DType part = host.dtype().realType();
    MemorySegment data = host.data();
    assertThat((long) numbers.size() * part.byteSize()).isEqualTo(data.byteSize());
    for (int k = 0; k < numbers.size(); k++) {
      String number = numbers.get(k);
      switch (part) {
        case F32 -> data.setAtIndex(ValueLayout.JAVA_FLOAT, k, (float) Double.parseDouble(number));
        case I32 -> data.setAtIndex(ValueLayout.JAVA_INT, k, Integer.parseInt(number));
        case I64 -> data.setAtIndex(ValueLayout.JAVA_LONG, k, Long.parseLong(number));
        case BOOL -> data.setAtIndex(ValueLayout.JAVA_BYTE, k, Byte.parseByte(number));
        default -> data.setAtIndex(ValueLayout.JAVA_DOUBLE, k, Double.parseDouble(number));
      }
    }
    return host;
  }
}
