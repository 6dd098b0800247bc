package dev.joist.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.joist.inference.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final List<String> MODULES =
      List.of("core", "s3", "inference", "validator", "recipe", "converter", "iceberg", "cli");

  private static final JavaClasses JOIST =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/joist/shaded/"))
          .importPackages("dev.joist");

  @Test
  void eachModuleUsesOnlyThoseBeforeIt() {
    for (int i = 0; i < MODULES.size(); i++) {
      for (String later : MODULES.subList(i + 1, MODULES.size())) {
        noClasses()
            .that()
            .resideInAPackage("dev.joist." + MODULES.get(i) + "..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("dev.joist." + later + "..")
            .check(JOIST);
      }
    }
  }

  @Test
  void noPackageLiesOnACycle() {
    slices().matching("dev.joist.(**)").should().beFreeOfCycles().check(JOIST);
  }

  @Test
  void typesAreToldApartByTheirVisitor() {
    List<String> tests =
        JOIST.stream()
            .flatMap(type -> type.getInstanceofChecks().stream())
            .filter(check -> check.getRawType().isAssignableTo(Type.class))
            .map(check -> check.getOwner().getFullName())
            .toList();
    assertEquals(List.of(), tests);
  }

  @ParameterizedTest
  @ValueSource(strings = {"validator", "recipe", "converter"})
  void internalsStayInTheirModule(String module) {
    classes()
        .that()
        .resideInAPackage("dev.joist." + module + ".internal..")
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAPackage("dev.joist." + module + "..")
        .check(JOIST);
  }

  @Test
  void theCommandUsesOnlyThePublicApiAboveCore() {
    noClasses()
        .that()
        .resideInAPackage("dev.joist.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.joist.inference.*..",
            "dev.joist.validator.*..",
            "dev.joist.recipe.*..",
            "dev.joist.converter.*..",
            "dev.joist.iceberg.*..")
        .check(JOIST);
  }

  @Test
  void theLibraryNeitherPrintsNorExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.joist.cli..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(JOIST);
  }
}
