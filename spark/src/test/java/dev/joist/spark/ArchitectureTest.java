package dev.joist.spark;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceRule;
import dev.joist.core.Kind;
import dev.joist.inference.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Checks the rules for dependencies between Joist's modules. The test is in this module because it
 * is built after all the others.
 */
class ArchitectureTest {
  /** Each module may use only the modules before it. */
  private static final List<String> MODULES =
      List.of(
          "core", "s3", "inference", "validator", "recipe", "converter", "iceberg", "cli", "spark");

  private static final List<String> WITH_API =
      List.of("inference", "validator", "recipe", "converter", "iceberg", "spark");

  /**
   * The subpackages of each module that other modules may use, besides its root package. All other
   * subpackages are internal.
   */
  private static final Map<String, Set<String>> OFFERED =
      Map.of(
          "core",
              Set.of(
                  "archive", "chunk", "codec", "json", "parse", "source", "storage", "tape", "text",
                  "work"),
          "s3", Set.of(),
          "inference", Set.of("rule", "scan", "shape", "typing"),
          "validator", Set.of("check", "output", "rule", "schema"),
          "recipe", Set.of("assertion", "deletion"),
          "converter",
              Set.of(
                  "column",
                  "compare",
                  "expectation",
                  "key",
                  "layout",
                  "parquet",
                  "pipeline",
                  "reader",
                  "sink"),
          "iceberg", Set.of("settings"),
          "cli", Set.of("terminal"),
          "spark", Set.of());

  private static final JavaClasses JOIST =
      new ClassFileImporter()
          .importPaths(
              MODULES.stream().map(module -> Path.of("..", module, "target", "classes")).toList());

  @Test
  void everyModuleWithMainCodeIsCovered() throws IOException {
    try (Stream<Path> directories = Files.list(Path.of(".."))) {
      Set<String> modules =
          directories
              .filter(module -> Files.isDirectory(module.resolve("src/main/java/dev/joist")))
              .map(module -> module.getFileName().toString())
              .filter(module -> !Set.of("benchmarks", "packager", "shaded").contains(module))
              .collect(Collectors.toSet());
      assertEquals(
          modules, JOIST.stream().map(ArchitectureTest::moduleOf).collect(Collectors.toSet()));
    }
  }

  @Test
  void eachModuleUsesOnlyTheModulesBeforeIt() {
    assertEquals(
        List.of(),
        betweenModules(
            use ->
                MODULES.indexOf(moduleOf(use.getTargetClass()))
                    > MODULES.indexOf(moduleOf(use.getOriginClass()))));
  }

  @Test
  void aModuleUsesOnlyThePackagesThatAnotherOffers() {
    assertEquals(List.of(), betweenModules(use -> !isOffered(use.getTargetClass())));
  }

  @Test
  void everyPackageIsOfferedOrInternal() {
    assertEquals(
        List.of(),
        JOIST.stream()
            .filter(type -> !isOffered(type) && !subpackageOf(type).startsWith("internal"))
            .map(JavaClass::getName)
            .toList());
  }

  @Test
  void theCommandUsesOnlyTheApiAndWhatChoosesAnEngine() {
    Set<String> beyondTheApi =
        Set.of("Engine", "LocalEngine", "ConverterSettings", "PathName", "InputSettings");
    assertEquals(
        List.of(),
        betweenModules(
            use ->
                moduleOf(use.getOriginClass()).equals("cli")
                    && WITH_API.contains(moduleOf(use.getTargetClass()))
                    && !subpackageOf(use.getTargetClass()).isEmpty()
                    && !beyondTheApi.contains(use.getTargetClass().getSimpleName())));
  }

  /**
   * Dependencies from a module's root package on its subpackages are ignored. The root package
   * holds both the value types that the subpackages use, and the entry classes that call the
   * subpackages.
   */
  @Test
  void noPackagesFormACycleExceptThroughAModulesEntryClasses() {
    SliceRule rule = slices().matching("dev.joist.(**)").should().beFreeOfCycles();
    for (String module : WITH_API) {
      rule =
          rule.ignoreDependency(
              resideInAPackage("dev.joist." + module),
              resideInAPackage("dev.joist." + module + ".*.."));
    }
    rule.check(JOIST);
  }

  @Test
  void noPublicApiSignatureExposesAnInternalType() {
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : JOIST) {
      if (isApi(type) && type.getModifiers().contains(JavaModifier.PUBLIC)) {
        Stream<JavaClass> supertypes = type.getAllClassesSelfIsAssignableTo().stream();
        Stream<JavaClass> inMembers =
            type.getMembers().stream()
                .filter(
                    member ->
                        member.getModifiers().contains(JavaModifier.PUBLIC)
                            || member.getModifiers().contains(JavaModifier.PROTECTED))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream());
        Stream.concat(supertypes, inMembers)
            .filter(
                shown ->
                    shown.getName().startsWith("dev.joist.")
                        && !isApi(shown)
                        && !shown.isEquivalentTo(Kind.class))
            .forEach(shown -> leaks.add(type.getName() + " shows " + shown.getName()));
      }
    }
    assertEquals(List.of(), leaks);
  }

  @Test
  void noModuleFindsItsOwnClassAsAService() throws IOException {
    for (String module : MODULES) {
      Path services = Path.of("..", module, "src/main/resources/META-INF/services");
      try (Stream<Path> files =
          Files.isDirectory(services) ? Files.list(services) : Stream.empty()) {
        assertEquals(
            List.of(),
            files
                .filter(
                    file -> file.getFileName().toString().startsWith("dev.joist." + module + "."))
                .toList());
      }
    }
  }

  @Test
  void typesAreNeverToldApartWithInstanceof() {
    assertEquals(
        List.of(),
        JOIST.stream()
            .flatMap(type -> type.getInstanceofChecks().stream())
            .filter(check -> check.getRawType().isAssignableTo(Type.class))
            .map(check -> check.getOwner().getFullName())
            .toList());
  }

  /**
   * Code must tell column types apart with a switch. A comparison with {@code ==} still compiles
   * when a type is added, and so hides the missing case.
   */
  @Test
  void typesAreNeverToldApartByComparison() throws IOException {
    Pattern comparison = Pattern.compile("[!=]=\\s*Type\\.(Form|Scalar)\\.");
    for (String module : MODULES) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          assertFalse(comparison.matcher(Files.readString(file)).find(), file.toString());
        }
      }
    }
  }

  @Test
  void theLibraryNeitherPrintsNorExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.joist.cli..")
        .and()
        .doNotBelongToAnyOf(Main.class)
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(JOIST);
  }

  private static List<String> betweenModules(Predicate<Dependency> isWrong) {
    return JOIST.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(
            use ->
                MODULES.contains(moduleOf(use.getTargetClass()))
                    && !moduleOf(use.getTargetClass()).equals(moduleOf(use.getOriginClass())))
        .filter(isWrong)
        .map(Dependency::getDescription)
        .toList();
  }

  private static boolean isApi(JavaClass type) {
    return WITH_API.contains(moduleOf(type)) && subpackageOf(type).isEmpty();
  }

  private static boolean isOffered(JavaClass type) {
    return subpackageOf(type).isEmpty() || OFFERED.get(moduleOf(type)).contains(subpackageOf(type));
  }

  /** Returns the name of a class's module, or an empty string for a class that is not Joist's. */
  private static String moduleOf(JavaClass type) {
    return type.getPackageName().startsWith("dev.joist.")
        ? type.getPackageName().split("\\.", -1)[2]
        : "";
  }

  private static String subpackageOf(JavaClass type) {
    return type.getPackageName().replaceFirst("^dev\\.joist\\.\\w+\\.?", "");
  }
}
