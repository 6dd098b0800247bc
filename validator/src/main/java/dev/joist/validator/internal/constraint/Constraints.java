package dev.joist.validator.internal.constraint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.shape.Declared;
import dev.joist.shaded.com.networknt.schema.Schema;
import dev.joist.shaded.com.networknt.schema.SchemaException;
import dev.joist.shaded.com.networknt.schema.SchemaRegistry;
import dev.joist.shaded.com.networknt.schema.SchemaRegistryConfig;
import dev.joist.shaded.com.networknt.schema.dialect.Dialect;
import dev.joist.shaded.com.networknt.schema.dialect.Dialects;
import dev.joist.shaded.com.networknt.schema.path.NodePath;
import dev.joist.shaded.tools.jackson.databind.JsonNode;
import dev.joist.validator.internal.pattern.Regex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The keywords of one field that json-schema-validator checks. They hold no reference, so the
 * library has nothing to load; and a contract without any never loads the library.
 */
public final class Constraints {
  private static final int LONGEST_SHOWN = 80;
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          Dialect.builder(Dialects.getDraft202012()).formats(Formats::correct).build(),
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder()
                      .formatAssertionsEnabled(true)
                      .regularExpressionFactory(pattern -> Regex.of(pattern)::isFoundIn)
                      .build()));

  /**
   * A value that fails a keyword, and what to say of it.
   *
   * @param ofWrongKind whether its declaration does not take it either, which is a finding already
   */
  record Failure(FieldPath path, int token, String cause, boolean ofWrongKind) {}

  private record Compiled(Schema schema, boolean appliesToNull) {}

  private final List<Compiled> all = new ArrayList<>();

  public Constraints(List<Declared.Constraint> constraints) {
    for (Declared.Constraint constraint : constraints) {
      try {
        Schema schema = REGISTRY.getSchema(JsonTrees.of(constraint.schema()));
        schema.initializeValidators();
        all.add(new Compiled(schema, constraint.appliesToNull()));
      } catch (SchemaException | IllegalArgumentException | ArithmeticException e) {
        throw new JoistException(constraint.place() + ": " + e.getMessage(), e);
      }
    }
  }

  /** Returns a keyword and its value in the contract, cut short. */
  public static String describe(String keyword, Object value) {
    String text = JsonDocument.printInLine(value);
    return keyword
        + " "
        + (text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...");
  }

  /** Returns whether a value from a contract meets them all. */
  public boolean accepts(Object value) {
    return all.stream()
        .allMatch(compiled -> compiled.schema().validate(JsonTrees.of(value)).isEmpty());
  }

  /** Returns at most one failure for each offending value, by its token. */
  SortedMap<Integer, Failure> check(Tape tape, int token, FieldPath path, Declared declared) {
    SortedMap<Integer, Failure> failures = Collections.emptySortedMap();
    try {
      JsonNode value = JsonTrees.of(tape, token);
      for (Compiled compiled : all) {
        for (dev.joist.shaded.com.networknt.schema.Error error :
            compiled.appliesToNull() || !value.isNull()
                ? compiled.schema().validate(value)
                : List.<dev.joist.shaded.com.networknt.schema.Error>of()) {
          Failure failure = locate(error, tape, token, path, declared);
          failures = failures.isEmpty() ? new TreeMap<>() : failures;
          failures.putIfAbsent(failure.token(), failure);
        }
      }
    } catch (ArithmeticException | StackOverflowError tooLarge) {
      // The library's other formats may use the JDK's patterns, which recurse on long text.
      return new TreeMap<>(
          Map.of(
              token,
              new Failure(
                  path,
                  token,
                  "is too large, or not finite, and cannot be checked against its constraints",
                  /* ofWrongKind= */ false)));
    }
    return failures;
  }

  /** Follows an error down to its value. The library's own message could quote the data. */
  private static Failure locate(
      dev.joist.shaded.com.networknt.schema.Error error,
      Tape tape,
      int token,
      FieldPath path,
      Declared declared) {
    NodePath below = error.getInstanceLocation();
    for (int i = 0; i < below.getNameCount() && !declared.isJson(); i++) {
      Object name = below.getElement(i);
      int child = token + 1;
      for (int index = 0;
          !name.equals(tape.slot(child).isMember() ? tape.slot(child).name() : index);
          index++) {
        child = tape.next(child);
      }
      FieldPath.Step step =
          name instanceof String key
              ? declared.form() == Declared.Form.MAP
                  ? FieldPath.Each.MAP_VALUE
                  : new FieldPath.Key(key)
              : FieldPath.Each.ELEMENT;
      token = child;
      path = path.then(step);
      declared = declared.child(step);
    }

    Object expected =
        JsonFile.parse(
            "", String.valueOf(error.getSchemaNode()).getBytes(UTF_8), JoistException::new);
    return new Failure(
        path,
        token,
        "does not meet " + describe(error.getKeyword(), expected),
        !declared.kinds().contains(tape.kind(token)));
  }
}
