package dev.joist.core.json;

import dev.joist.shaded.org.snakeyaml.engine.v2.api.DumpSettings;
import dev.joist.shaded.org.snakeyaml.engine.v2.api.lowlevel.Present;
import dev.joist.shaded.org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import dev.joist.shaded.org.snakeyaml.engine.v2.common.FlowStyle;
import dev.joist.shaded.org.snakeyaml.engine.v2.common.ScalarStyle;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.MappingNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.Node;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.NodeTuple;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.ScalarNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.SequenceNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Prints a tree of the kind that {@link JsonFile} parses as YAML. */
public final class YamlDocument {
  /**
   * Words that YAML 1.1 reads as booleans. Many tools still follow that version, so these are
   * quoted.
   */
  private static final Pattern BOOLEAN_OF_OLD = Pattern.compile("(?i)y|yes|n|no|on|off");

  private YamlDocument() {}

  public static String print(Object document) {
    return text(nodeOf(document));
  }

  /**
   * Prints an edited document. What the edit has left alone keeps the comments and style that it
   * has in {@code original}.
   */
  public static String print(Object document, byte[] original) {
    YamlFile file =
        new YamlFile("", original, IllegalArgumentException::new, /* keepsComments= */ true);
    return text(updated(file.root().orElseThrow(), document, file));
  }

  private static Node updated(Node old, Object value, YamlFile file) {
    if (file.valueOf(old).equals(value)) {
      return old;
    }
    Map<String, Object> object = JsonFile.asObject(value).orElse(null);
    Node node;
    // A node with an anchor may stand in other places too, which must not change with this one.
    if (old instanceof MappingNode mapping && object != null && old.getAnchor().isEmpty()) {
      node = updated(mapping, object, file);
    } else {
      node = nodeOf(value);
    }
    node.setBlockComments(old.getBlockComments());
    node.setInLineComments(old.getInLineComments());
    node.setEndComments(old.getEndComments());
    return node;
  }

  private static Node updated(MappingNode old, Map<String, Object> object, YamlFile file) {
    Map<String, NodeTuple> before = file.entries(old);
    if (before.entrySet().stream()
        .anyMatch(
            entry ->
                !old.getValue().contains(entry.getValue())
                    && !object.containsKey(entry.getKey()))) {
      // A key that a merge brings in is gone, so the merge must go too.
      return nodeOf(object);
    }
    List<NodeTuple> entries = new ArrayList<>();
    old.getValue().stream().filter(entry -> !before.containsValue(entry)).forEach(entries::add);
    object.forEach(
        (key, member) -> {
          NodeTuple entry = before.get(key);
          if (entry != null && old.getValue().contains(entry)) {
            entries.add(
                new NodeTuple(entry.getKeyNode(), updated(entry.getValueNode(), member, file)));
          } else if (entry == null || !file.valueOf(entry.getValueNode()).equals(member)) {
            entries.add(new NodeTuple(nodeOf(key), nodeOf(member)));
          }
        });
    return new MappingNode(Tag.MAP, entries, old.getFlowStyle());
  }

  private static Node nodeOf(Object value) {
    Map<String, Object> object = JsonFile.asObject(value).orElse(null);
    if (object != null) {
      return new MappingNode(
          Tag.MAP,
          object.entrySet().stream()
              .map(member -> new NodeTuple(nodeOf(member.getKey()), nodeOf(member.getValue())))
              .toList(),
          FlowStyle.BLOCK);
    }
    if (value instanceof List<?> list) {
      return new SequenceNode(
          Tag.SEQ,
          list.stream().map(YamlDocument::nodeOf).toList(),
          list.stream().anyMatch(Map.class::isInstance) ? FlowStyle.BLOCK : FlowStyle.FLOW);
    }
    if (value instanceof String text) {
      return new ScalarNode(
          Tag.STR,
          text,
          BOOLEAN_OF_OLD.matcher(text).matches() ? ScalarStyle.SINGLE_QUOTED : ScalarStyle.PLAIN);
    }
    String text = value.toString();
    return new ScalarNode(
        YamlFile.SCHEMA.getScalarResolver().resolve(text, true), text, ScalarStyle.PLAIN);
  }

  private static String text(Node document) {
    DumpSettings settings =
        DumpSettings.builder()
            .setSchema(YamlFile.SCHEMA)
            .setDumpComments(true)
            .setSplitLines(false)
            .build();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(document).iterator());
  }
}
