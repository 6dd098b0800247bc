package dev.joist.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses JOIST =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/joist/shaded/"))
          .importPackages("dev.joist");

  @Test
  void dependenciesRunOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("cli")
        .definedBy("dev.joist.cli..")
        .layer("converter")
        .definedBy("dev.joist.converter..")
        .layer("recipe")
        .definedBy("dev.joist.recipe..")
        .layer("validator")
        .definedBy("dev.joist.validator..")
        .layer("inference")
        .definedBy("dev.joist.inference..")
        .whereLayer("converter")
        .mayOnlyAccessLayers("validator", "inference")
        .whereLayer("recipe")
        .mayOnlyAccessLayers("validator", "inference")
        .whereLayer("validator")
        .mayOnlyAccessLayers("inference")
        .whereLayer("inference")
        .mayNotAccessAnyLayer()
        .check(JOIST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"inference", "validator", "converter", "recipe"})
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
  void theCommandUsesOnlyThePublicApi() {
    noClasses()
        .that()
        .resideInAPackage("dev.joist.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.joist..spi..")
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
