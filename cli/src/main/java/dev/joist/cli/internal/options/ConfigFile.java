package dev.joist.cli.internal.options;

import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Reads defaults for the command-line options from a YAML config file. Every value stays a string,
 * as on the command line, even if YAML would read it as a number or a boolean.
 */
final class ConfigFile {
  private final Path file;

  private ConfigFile(Path file) {
    this.file = file;
  }

  /**
   * Returns the values of each option that the file sets. An on/off option maps to an empty list if
   * it is true, and is left out if it is false.
   */
  static Map<Flag, List<Setting>> read(Path file) {
    ConfigFile config = new ConfigFile(file);
    try (InputStream text = Files.newInputStream(file)) {
      return new Compose(LoadSettings.builder().build())
          .composeInputStream(text)
          .map(config::options)
          .orElse(Map.of());
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    } catch (MarkedYamlEngineException e) {
      throw new JoistException(
          config.place(e.getProblemMark()) + ": not valid YAML: " + e.getProblem(), e);
    } catch (YamlEngineException e) {
      throw new JoistException(file + ": not valid YAML: " + e.getMessage(), e);
    }
  }

  private Map<Flag, List<Setting>> options(Node document) {
    if (document instanceof ScalarNode scalar && scalar.getValue().isEmpty()) {
      return Map.of();
    }
    if (!(document instanceof MappingNode mapping)) {
      throw fault(document, "the file has lines such as 'profile: lenient'");
    }
    List<String> names =
        Stream.of(Flag.values()).filter(Flag::isConfigurable).map(Flag::word).toList();
    Map<Flag, List<Setting>> options = new EnumMap<>(Flag.class);
    Set<String> seen = new HashSet<>();
    for (NodeTuple entry : mapping.getValue()) {
      String name = setting(entry.getKeyNode(), "a key").text();
      if (!names.contains(name) || !seen.add(name)) {
        throw fault(
            entry.getKeyNode(),
            names.contains(name) ? name + " is given twice" : Names.unknown("option", name, names));
      }
      Flag flag = Flag.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
      if (flag.takesValue()) {
        options.put(flag, values(flag, entry.getValueNode()));
      } else if (isOn(flag, entry.getValueNode())) {
        options.put(flag, List.of());
      }
    }
    return options;
  }

  private List<Setting> values(Flag flag, Node node) {
    List<Node> items =
        flag.repeats() && node instanceof SequenceNode list ? list.getValue() : List.of(node);
    return items.stream()
        .map(item -> setting(item, flag.repeats() ? "each item of " + flag.word() : flag.word()))
        .toList();
  }

  private boolean isOn(Flag flag, Node node) {
    String text = setting(node, flag.word()).text().toLowerCase(Locale.ROOT);
    if (!text.equals("true") && !text.equals("false")) {
      throw fault(node, flag.word() + " is true or false");
    }
    return text.equals("true");
  }

  private Setting setting(Node node, String what) {
    if (!(node instanceof ScalarNode scalar) || scalar.getValue().isEmpty()) {
      throw fault(node, what + " takes one value, written as on the command line");
    }
    return new Setting(scalar.getValue(), place(node.getStartMark()), file.resolveSibling(""));
  }

  private JoistException fault(Node node, String cause) {
    return new JoistException(place(node.getStartMark()) + ": " + cause);
  }

  private String place(Optional<Mark> mark) {
    return file + mark.map(at -> ":" + (at.getLine() + 1)).orElse("");
  }
}
