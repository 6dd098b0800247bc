package dev.joist.validator.internal.constraint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TimeForms;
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
 * Checks one field's values against JSON Schema keywords such as {@code minimum} and {@code enum},
 * using the json-schema-validator library. Every {@code $ref} has already been resolved, so the
 * library never has to fetch a document. For a schema with no such keywords, the library's classes
 * are not even loaded.
 *
 * <p>The values to check are on a {@link Tape}, a flat list of parsed JSON tokens. A token is
 * identified by its index there.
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
   * A value that fails a keyword, and the message for it.
   *
   * @param ofWrongKind whether the value is also of the wrong JSON type for its field, which is
   *     reported separately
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

  /**
   * Returns a keyword and its value for use in a message, such as "minimum 1". The value is cut
   * after 80 characters.
   */
  public static String describe(String keyword, Object value) {
    String text = JsonDocument.printInLine(value);
    return keyword
        + " "
        + (text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...");
  }

  /**
   * Returns whether a value from a schema, such as a member of an {@code enum}, meets all these
   * constraints.
   */
  public boolean accepts(Object value) {
    return all.stream()
        .allMatch(compiled -> compiled.schema().validate(JsonTrees.of(value)).isEmpty());
  }

  /**
   * Checks the value that starts at a token. The value may be an object or a list, so several
   * values inside it can fail. Returns at most one failure for each failing value, keyed by that
   * value's token.
   */
  SortedMap<Integer, Failure> check(Tape tape, int token, FieldPath path, Declared declared) {
    SortedMap<Integer, Failure> failures = Collections.emptySortedMap();
    try {
      JsonNode value = JsonTrees.of(tape, token);
      for (Compiled compiled : all) {
        for (dev.joist.shaded.com.networknt.schema.Error error :
            compiled.appliesToNull() || !value.isNull()
                ? TaggedBranches.relevant(
                    compiled.schema().validate(value), found -> isOfTypeOrKey(found, declared))
                : List.<dev.joist.shaded.com.networknt.schema.Error>of()) {
          Failure failure = locate(error, tape, token, path, declared);
          failures = failures.isEmpty() ? new TreeMap<>() : failures;
          failures.putIfAbsent(failure.token(), failure);
        }
      }
    } catch (ArithmeticException | StackOverflowError tooLarge) {
      // The stack can overflow because the library's checks of the "format" keyword may use
      // java.util.regex, which recurses on long text.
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

  /**
   * Finds the token and path of the value that a library error is about, and writes a message for
   * the error. The library's own message is not used, because it could quote private data.
   */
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
        "not".equals(error.getKeyword()) && expected.equals(Map.of())
            ? "is not allowed here"
            : "does not meet " + describe(error.getKeyword(), expected),
        !declared.kinds().contains(tape.kind(token)));
  }

  /**
   * Returns whether an error is about a key that a struct lacks, or about a string that is no time.
   * {@link RecordWalker} reports those itself.
   */
  private static boolean isOfTypeOrKey(
      dev.joist.shaded.com.networknt.schema.Error error, Declared object) {
    if (error.getInstanceLocation().getNameCount() != 1
        || !object.isClosed()
        || !(error.getInstanceLocation().getElement(0) instanceof String key)) {
      return false;
    }
    Declared field = object.members().get(key);
    return field == null
        || ("format".equals(error.getKeyword())
            && field.form() == Declared.Form.LEAF
            && TimeForms.isTime(field.leaf()));
  }
}
