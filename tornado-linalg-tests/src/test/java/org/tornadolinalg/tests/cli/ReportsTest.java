package org.tornadolinalg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceInfo;
import org.tornadolinalg.tests.support.OnDevice;

/** The commands that report on devices. */
class ReportsTest extends OnDevice {
  @TempDir Path folder;

  @Test
  void compareGivesErrorTimesAndVerdict() {
    assertThat(Outcome.of("compare pinv random:f64:13x7 --device %s", DEVICE.name()).succeeded())
        .contains("pinv of Dense F64 13×7", "condition number", "EJML")
        .containsPattern(
            DEVICE.name() + " +\\d\\.\\de-1\\d +\\[\\d, \\d+] +[\\d.]+ m?s +[\\d.]+ m?s +agrees");
  }

  @Test
  void compareCoversEveryDeviceOrSaysWhyNot() {
    JsonObject report = Outcome.of("compare matmul random:f64:5x3 random:f64:3x4 --json").json();

    List<JsonObject> devices =
        report.getAsJsonArray("devices").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .toList();
    assertThat(devices)
        .extracting(device -> device.get("name").getAsString())
        .isEqualTo(Device.available().stream().map(DeviceInfo::name).toList());
    assertThat(devices)
        .allMatch(
            device -> device.get("error").getAsDouble() <= report.get("tolerance").getAsDouble());
    assertThat(report.get("agrees").getAsBoolean()).isTrue();
    assertThat(report.getAsJsonObject("notCompared").has("tornado")).isEqualTo(devices.size() == 1);
  }

  @Test
  @Tag("once")
  void compareExitsWithOneWhenSinglePrecisionLosesEveryDigit() throws IOException {
    String hilbert =
        IntStream.range(0, 10)
            .mapToObj(
                i ->
                    IntStream.range(0, 10)
                        .mapToObj(j -> Double.toString(1.0 / (i + j + 1)))
                        .collect(Collectors.joining(",")))
            .collect(Collectors.joining("\n"));

    Outcome outcome =
        Outcome.of(
            "compare inv %s --read-as f32",
            Files.writeString(folder.resolve("hilbert.csv"), hilbert));

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).contains("DIFFERS", "no correct digit");
  }

  @Test
  void explainShowsOneLaunchOverADiagonalAndItsSource() {
    String job = "explain convert diagonal:random:f32:4097 --to f64 --device " + DEVICE.name();

    String text = Outcome.of(job).succeeded();

    assertThat(text)
        .contains(
            "gives Diagonal F64 4097×4097",
            "1 launch in 1 task graph, 4,097 work items",
            "0 bytes to the host",
            "\n--- ");
    assertThat(text.contains("__kernel")).isEqualTo(ON_TORNADO);
    assertThat(Outcome.of(job + " --no-source").succeeded()).doesNotContain("\n--- ");
  }

  @Test
  void explainShowsARecordingAsOneTaskGraph() {
    String job = "explain %s random:f64:13x7 --recorded --no-source --device %s";

    assertThat(Outcome.of(job, "sum", DEVICE.name()).succeeded())
        .containsPattern("\\d launches in 1 task graph,")
        .doesNotContain("task graph 2");
    Outcome.of(job, "pinv", DEVICE.name()).refusedWith("needs a host read");
  }

  @Test
  void doctorTestsEveryDevice() {
    Outcome outcome = Outcome.of("doctor --json");
    outcome.succeeded();

    assertThat(outcome.json().get("chosen").getAsString()).isEqualTo(DEVICE.name());
    assertThat(outcome.json().getAsJsonArray("devices"))
        .hasSameSizeAs(Device.available())
        .allMatch(device -> device.getAsJsonObject().get("selfTestPassed").getAsBoolean());
  }

  @Test
  @Tag("once")
  void doctorGivesARemedyWithoutTheSdk() {
    assertThat(Outcome.of("doctor").succeeded())
        .contains("JDK", "Vector API", "flags", "TORNADO_LINALG_DEVICE names it")
        .containsPattern("warning +SDK .*\\R +remedy: ");
  }

  @Test
  @Tag("once")
  void warmupSucceedsWithNoTornadoDevice() {
    assertThat(Outcome.of("warmup").succeeded())
        .contains("tornado was not warmed up: ", "no TornadoVM device");
  }
}
