package dev.joist.converter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.testing.RandomData;
import dev.joist.inference.FieldPath;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * Compares the handling of primary keys and partitions with a simple in-memory model, on random
 * data.
 */
class ArrangementProperties {
  private Path directory;

  @BeforeTry
  void makeDirectory() throws IOException {
    directory = Files.createTempDirectory("joist");
  }

  @AfterTry
  void removeDirectory() throws IOException {
    PathUtils.deleteDirectory(directory);
  }

  @Property(seed = "1", tries = 400)
  void eachPartitionHasTheWinnersOfItsKeysInOrder(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    Random random = data.random();
    boolean keyed = random.nextInt(4) > 0;
    boolean partitioned = !keyed || random.nextBoolean();
    boolean ordered = keyed && random.nextBoolean();
    boolean deletes = keyed && random.nextBoolean();
    Map<Object, Integer> orders = new HashMap<>();
    List<Map<String, Object>> records = data.records();
    Map<Object, Map<String, Object>> winners = new LinkedHashMap<>();
    for (Map<String, Object> record : records) {
      int key = keyed ? random.nextInt(records.size()) : winners.size();
      record.put("key", new RandomData.Literal(key + (random.nextInt(200) == 0 ? ".0" : "")));
      record.put("part", data.pick(List.of("p", "q", "r")));
      int order = ordered ? random.nextInt(5) - 2 : 0;
      record.put("seq", new RandomData.Literal(order + (random.nextInt(200) == 0 ? ".0" : "")));
      record.put("gone", deletes && random.nextInt(4) == 0);
      if (orders.merge(key, order, Math::max) == order) {
        winners.remove(key);
        winners.put(key, record);
      }
    }
    winners.values().removeIf(record -> record.get("gone").equals(true));
    Converter.Builder converter =
        Converter.builder().validator(Validator.builder().profile(Profile.LENIENT).build());
    if (keyed) {
      converter.primaryKey(FieldPath.parse("key"));
    }
    if (ordered) {
      converter.orderBy(FieldPath.parse("seq"));
    }
    if (deletes) {
      converter.deleteWhen("gone");
    }
    if (partitioned) {
      converter.partitionBy("part");
    }
    Path output = directory.resolve("out");
    Assume.that(
        SmallRuns.of(random, true, 1 + random.nextInt(3))
            .convert(converter.build(), Samples.json(data.write(records)), output)
            .ok());

    Map<Path, List<Map<String, Object>>> expected =
        new HashMap<>(partitioned ? Map.of() : Map.of(output, new ArrayList<>()));
    for (Map<String, Object> row : winners.values()) {
      Path file =
          partitioned
              ? output.resolve("part=" + row.remove("part")).resolve("part-00000.parquet")
              : output;
      expected.computeIfAbsent(file, absent -> new ArrayList<>()).add(row);
    }
    try (Stream<Path> files = Files.walk(output)) {
      assertEquals(
          expected.keySet(), files.filter(Files::isRegularFile).collect(Collectors.toSet()));
    }
    for (Map.Entry<Path, List<Map<String, Object>>> file : expected.entrySet()) {
      ParquetJava.assertHolds(file.getValue(), file.getKey());
    }
  }
}
