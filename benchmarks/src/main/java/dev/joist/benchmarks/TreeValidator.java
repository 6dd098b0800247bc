package dev.joist.benchmarks;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks JSON Lines against a JSON Schema the usual way, as a baseline for Joist. It parses each
 * record into a tree and passes that to json-schema-validator, on all cores.
 */
public final class TreeValidator {
  private TreeValidator() {}

  public static void main(String[] arguments) throws IOException {
    JsonMapper mapper = new JsonMapper();
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
    Schema schema =
        SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_2020_12,
                registry -> registry.schemaRegistryConfig(config))
            .getSchema(mapper.readTree(Path.of(arguments[0])));
    schema.initializeValidators();
    try (Stream<String> lines = Files.lines(Path.of(arguments[1]))) {
      if (!lines.parallel().allMatch(line -> schema.validate(mapper.readTree(line)).isEmpty())) {
        throw new IOException("a record breaks the contract");
      }
    }
  }
}
