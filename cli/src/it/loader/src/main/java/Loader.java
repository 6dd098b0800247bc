import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.Codec;
import dev.joist.converter.Converter;
import dev.joist.inference.Input;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Takes every way into a library that Joist bundles, and fails if one is disturbed. */
public final class Loader {
  private static final String SCHEMA =
      """
      {"properties": {"id": {"type": "integer", "minimum": 1}, "land": {"enum": ["Norway"]},
        "name": {"type": "string", "pattern": "^\\\\p{L}+$", "format": "idn-hostname"},
        "price": {"x-joist-type": "decimal(6,2)"}}}
      """;

  private Loader() {}

  public static void main(String[] arguments) throws Exception {
    Object mapper =
        Class.forName(arguments[0] + ".databind.ObjectMapper").getConstructor().newInstance();
    expect(arguments[1], mapper.getClass().getMethod("version").invoke(mapper).toString());

    Contract contract = Contract.parse(SCHEMA);
    byte[] bad = "{\"id\":0,\"land\":\"x\",\"name\":\"1\"}".getBytes(UTF_8);
    expect(3, contract.check(bad).size());
    expect("id does not meet minimum 1", contract.check(bad).get(0).message());
    expect("malformed", contract.check("{'id':1}".getBytes(UTF_8)).get(0).rule());

    Files.writeString(Path.of("target/lands.csv"), "code;name\nNO;Norway");
    Recipe recipe = Recipe.parse("lookup t from 'target/lands.csv'\nset land = lookup(land, 't')");
    Input.Builder input = Input.builder();
    for (String compression : List.of("gz", "bzip2", "zstd")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(compression, bytes)) {
        out.write("{\"id\":1,\"land\":\"NO\",\"name\":\"bücher\",\"price\":1.5}".getBytes(UTF_8));
      }
      input.bytes(compression, bytes.toByteArray());
    }
    for (Codec codec : Codec.values()) {
      Converter converter =
          Converter.builder()
              .validator(Validator.builder().contract(contract).build())
              .compression(codec)
              .overwrite(true)
              .build();
      var result = converter.convert(recipe.applyTo(input.build()), Path.of("target/out.parquet"));
      expect(List.of(), result.findings());
      expect(3L, result.records());
    }
  }

  private static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("expected " + expected + ", but got " + actual);
    }
  }
}
