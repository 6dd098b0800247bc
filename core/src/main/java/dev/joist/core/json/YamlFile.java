package dev.joist.core.json;

import dev.joist.shaded.org.snakeyaml.engine.v2.api.LoadSettings;
import dev.joist.shaded.org.snakeyaml.engine.v2.api.lowlevel.Compose;
import dev.joist.shaded.org.snakeyaml.engine.v2.exceptions.Mark;
import dev.joist.shaded.org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import dev.joist.shaded.org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.MappingNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.Node;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.NodeTuple;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.ScalarNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.SequenceNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.Tag;
import dev.joist.shaded.org.snakeyaml.engine.v2.resolver.CoreScalarResolver;
import dev.joist.shaded.org.snakeyaml.engine.v2.resolver.ScalarResolver;
import dev.joist.shaded.org.snakeyaml.engine.v2.schema.CoreSchema;
import dev.joist.shaded.tools.jackson.core.JsonPointer;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A small YAML 1.2 file that configures a run. Under that version only {@code true} and {@code
 * false} are booleans, so {@code NO} is a string.
 */
public final class YamlFile {
  /**
   * YAML's core schema, except that merge keys stay in the tree, so that an edited file keeps them.
   */
  static final CoreSchema SCHEMA =
      new CoreSchema() {
        @Override
        public ScalarResolver getScalarResolver() {
          return new CoreScalarResolver(false);
        }
      };

  private static final int DEEPEST = 500;

  /**
   * The most values, with each alias counted as a copy. A few lines of aliases can stand for
   * billions.
   */
  private static final int MOST_VALUES = 2_000_000;

  private static final String MERGE_KEY = "<<";

  private final String name;
  private final Function<String, RuntimeException> refusal;
  private final @Nullable Node root;
  private int values;

  /**
   * Parses a file that holds at most one document.
   *
   * @param name the file's name in error messages
   * @param refusal creates the exception to throw, from a message with the file and line
   */
  public YamlFile(String name, byte[] text, Function<String, RuntimeException> refusal) {
    this(name, text, refusal, /* keepsComments= */ false);
  }

  YamlFile(
      String name, byte[] text, Function<String, RuntimeException> refusal, boolean keepsComments) {
    this.name = name;
    this.refusal = refusal;
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(SCHEMA)
            .setParseComments(keepsComments)
            .setMaxAliasesForCollections(MOST_VALUES)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    try {
      root =
          new Compose(settings)
              .composeInputStream(new ByteArrayInputStream(text))
              .filter(node -> !(node instanceof ScalarNode scalar && scalar.getValue().isEmpty()))
              .orElse(null);
    } catch (MarkedYamlEngineException e) {
      throw refusal.apply(place(e.getProblemMark()) + ": not valid YAML: " + e.getProblem());
    } catch (YamlEngineException e) {
      throw refusal.apply(name + ": not valid YAML: " + e.getMessage());
    }
  }

  /** Returns whether a file's name says that it is YAML. */
  public static boolean isNameOfOne(String file) {
    return file.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml");
  }

  /** Returns the document; empty if the file has only comments. */
  public Optional<Node> root() {
    return Optional.ofNullable(root);
  }

  /** Returns the file and line of a node, such as {@code joist.yaml:3}. */
  public String place(Node node) {
    return place(node.getStartMark());
  }

  /** Returns the document as the tree that {@link JsonFile#parse} gives for the same value. */
  public Object toJson() {
    return valueOf(root().orElseThrow(() -> refusal.apply(name + ": the file is empty")));
  }

  /**
   * Returns the position of the key that a JSON pointer such as {@code /properties/id} names, or of
   * the nearest one above it.
   */
  public Optional<Mark> locate(String pointer) {
    Node node = root;
    Optional<Mark> mark = Optional.empty();
    for (JsonPointer rest = JsonPointer.compile(pointer);
        node != null && !rest.matches();
        rest = rest.tail()) {
      NodeTuple entry =
          node instanceof MappingNode mapping
              ? entries(mapping).get(rest.getMatchingProperty())
              : null;
      mark = entry == null ? mark : entry.getKeyNode().getStartMark();
      node =
          entry != null
              ? entry.getValueNode()
              : node instanceof SequenceNode list
                  ? list.getValue().get(rest.getMatchingIndex())
                  : null;
    }
    return mark;
  }

  Object valueOf(Node node) {
    values = 0;
    return valueOf(node, 0);
  }

  /** Returns a mapping's entries by key, with those that a merge key brings in. */
  public Map<String, NodeTuple> entries(MappingNode mapping) {
    values = 0;
    return entries(mapping, 0);
  }

  private Map<String, NodeTuple> entries(MappingNode mapping, int depth) {
    checkSize(mapping, depth);
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    Set<String> own = new HashSet<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw fault(entry.getKeyNode(), "a key must be text");
      }
      if (!own.add(key.getValue())) {
        throw fault(key, key.getValue() + " is given twice");
      }
      if (!key.isPlain() || !key.getValue().equals(MERGE_KEY)) {
        entries.put(key.getValue(), entry);
        continue;
      }
      for (Node merged :
          entry.getValueNode() instanceof SequenceNode list
              ? list.getValue()
              : List.of(entry.getValueNode())) {
        if (!(merged instanceof MappingNode other)) {
          throw fault(key, MERGE_KEY + " takes a mapping");
        }
        entries(other, depth + 1).forEach(entries::putIfAbsent);
      }
    }
    return entries;
  }

  private Object valueOf(Node node, int depth) {
    checkSize(node, depth);
    if (node instanceof MappingNode mapping) {
      Map<String, Object> object = new LinkedHashMap<>();
      entries(mapping, depth)
          .forEach((key, entry) -> object.put(key, valueOf(entry.getValueNode(), depth + 1)));
      return object;
    }
    if (node instanceof SequenceNode list) {
      List<Object> elements = new ArrayList<>();
      list.getValue().forEach(element -> elements.add(valueOf(element, depth + 1)));
      return elements;
    }
    return scalar((ScalarNode) node);
  }

  private Object scalar(ScalarNode node) {
    String text = node.getValue();
    Tag tag = node.getTag();
    if (tag.equals(Tag.NULL)) {
      return JsonFile.NULL;
    }
    if (tag.equals(Tag.BOOL)) {
      return Boolean.parseBoolean(text);
    }
    if (tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) {
      return number(node);
    }
    if (!tag.equals(Tag.STR) && !tag.equals(Tag.ENV_TAG)) {
      throw fault(node, "JSON has no value with the tag " + tag);
    }
    return text;
  }

  private JsonFile.Numeral number(ScalarNode node) {
    String text = node.getValue();
    try {
      return new JsonFile.Numeral(
          text.startsWith("0x")
              ? new BigInteger(text.substring(2), 16).toString()
              : text.startsWith("0o")
                  ? new BigInteger(text.substring(2), 8).toString()
                  : new BigDecimal(text).toString());
    } catch (NumberFormatException e) {
      throw fault(node, "JSON has no number " + text);
    }
  }

  private void checkSize(Node node, int depth) {
    if (depth > DEEPEST || ++values > MOST_VALUES) {
      throw fault(node, "this is too large or too deep once its aliases are followed");
    }
  }

  private RuntimeException fault(Node node, String cause) {
    return refusal.apply(place(node) + ": " + cause);
  }

  private String place(Optional<Mark> mark) {
    return name + mark.map(at -> ":" + (at.getLine() + 1)).orElse("");
  }
}
