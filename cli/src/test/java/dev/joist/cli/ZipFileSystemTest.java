package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks that the library works on paths in a zip file system, since an application may keep its
 * data, JSON Schema and recipe in a jar.
 */
class ZipFileSystemTest {
  @Test
  void everyPathMayLieInAZipFile(@TempDir Path directory) throws IOException {
    try (java.nio.file.FileSystem zip =
        FileSystems.newFileSystem(directory.resolve("all.zip"), Map.of("create", true))) {
      Path data = Files.createDirectory(zip.getPath("data"));
      Files.writeString(data.resolve("a.txt"), "{\"k\":\"NO\",\"n\":1}");
      Files.writeString(zip.getPath("t.csv"), "code,name\nNO,Norway");
      Files.writeString(zip.getPath("n.json"), "{\"type\":\"integer\"}");
      Path schema =
          Files.writeString(
              zip.getPath("c.json"),
              "{\"properties\":{\"k\":{\"const\":\"Norway\"},\"n\":{\"$ref\":\"n.json\"}}}");
      Recipe recipe =
          Recipe.read(
              Files.writeString(zip.getPath("r"), "lookup t from 't.csv'\nset k = lookup(k, 't')"));
      Input input = recipe.applyTo(Input.builder().path(data).include("*.txt").build());
      Validator.Builder validator = Validator.builder().contract(Contract.read(schema));

      for (Path output :
          List.of(
              directory.resolve("out.parquet"),
              zip.getPath("out.parquet"),
              zip.getPath("out.parquet"))) {
        assertTrue(
            Converter.builder()
                .validator(validator.build())
                .overwrite(true)
                .build()
                .convert(input, output)
                .ok());
      }
      Converter partitioned =
          Converter.builder().validator(validator.build()).partitionBy("k").build();
      assertThrows(JoistException.class, () -> partitioned.convert(input, zip.getPath("set")));
      assertArrayEquals(
          Files.readAllBytes(directory.resolve("out.parquet")),
          Files.readAllBytes(zip.getPath("out.parquet")));

      try (Stream<Path> entries = Files.list(zip.getPath("/"))) {
        assertEquals(6, entries.count());
      }
    }
  }
}
