package org.tornadolinalg.tests.design;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.LinalgException;

/** Dependencies point down only. */
@Tag("once")
class LayersTest {
  private static final String INTERNAL = "org.tornadolinalg.internal.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(
              location -> !location.contains("/tests/") && !location.contains("/test/"))
          .importPackages("org.tornadolinalg");

  /** From the top down. */
  private static final List<String> LAYERS =
      List.of("calls", "ops", "runtime", "kernel.lang", "spi", "kernel.tree");

  /** Plain values, which every layer may name although they are public. */
  private static final Set<String> VOCABULARY =
      Set.of("DType", "Complex", "HostArray", "Axis", "Tolerance", "MatrixStatus");

  @Test
  void noLayerUsesOneAboveIt() {
    for (int lower = 1; lower < LAYERS.size(); lower++) {
      String[] above =
          LAYERS.subList(0, lower).stream()
              .map(layer -> INTERNAL + layer + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(INTERNAL + LAYERS.get(lower) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .check(CLASSES);
    }
  }

  @Test
  void onlyCallsUseThePublicApi() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + ".")
        .and()
        .resideOutsideOfPackage(INTERNAL + "calls")
        .should()
        .dependOnClassesThat(describe("are the API", LayersTest::isApi))
        .check(CLASSES);
  }

  private static boolean isApi(JavaClass type) {
    return type.getPackageName().equals("org.tornadolinalg")
        && !VOCABULARY.contains(type.getBaseComponentType().getSimpleName())
        && !type.isAssignableTo(LinalgException.class);
  }

  @Test
  void devicesAreReachedOnlyThroughTheirInterface() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL + "jvm..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + "jvm..")
        .andShould()
        .resideOutsideOfPackage("..cli..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAnyPackage(INTERNAL + "jvm..", "org.tornadolinalg.tornadovm..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(INTERNAL + "ops..", INTERNAL + "runtime..")
        .check(CLASSES);
  }

  @Test
  void familiesOfOperationsFormNoCycle() {
    slices().matching(INTERNAL + "ops.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyItsOwnModuleAndExamplesImportTornadoVm() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "org.tornadolinalg.tornadovm..",
            "org.tornadolinalg.examples..",
            "org.tornadolinalg.jmh..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("uk.ac.manchester..")
        .check(CLASSES);
  }

  @Test
  void operationsAndTheirReferenceShareNoCode() {
    noClasses()
        .that()
        .resideInAnyPackage("org.tornadolinalg", INTERNAL + ".")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.ejml..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("org.tornadolinalg.ejml..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + ".")
        .check(CLASSES);
  }
}
