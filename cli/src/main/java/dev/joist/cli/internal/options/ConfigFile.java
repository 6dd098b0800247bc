package dev.joist.cli.internal.options;

import static java.util.stream.Collectors.joining;

import dev.joist.core.json.YamlFile;
import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.MappingNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.Node;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.NodeTuple;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.ScalarNode;
import dev.joist.shaded.org.snakeyaml.engine.v2.nodes.SequenceNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a YAML config file: defaults for the command-line options, and data sets. Every value stays
 * a string, as on the command line, even if YAML would read it as a number or a boolean.
 */
final class ConfigFile {
  static final String DATA_SETS = "datasets";
  static final String INPUT = "input";

  /** A name has no dot or equals sign, since those end it in a reference. */
  static final Pattern DATA_SET_NAME = Pattern.compile("[^\\s.=]+");

  private final Path file;

  private final YamlFile yaml;

  private ConfigFile(Path file) throws IOException {
    this.file = file;
    yaml = new YamlFile(file.toString(), Files.readAllBytes(file), JoistException::new);
  }

  static Config read(Path file) {
    try {
      ConfigFile config = new ConfigFile(file);
      return config.yaml.root().map(config::document).orElse(Config.EMPTY);
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    }
  }

  private Config document(Node document) {

    Map<String, NodeTuple> entries =
        entries(document, "the file has lines such as 'profile: lenient'");
    Map<String, Config.NamedInput> dataSets = new LinkedHashMap<>();
    NodeTuple all = entries.remove(DATA_SETS);
    if (all != null) {
      entries(
              all.getValueNode(),
              DATA_SETS + " has the name of each data set, with its input and options below it")
          .forEach((name, entry) -> dataSets.put(name, dataSet(name, entry)));
    }
    if (entries.containsKey(INPUT)) {
      throw fault(
          entries.get(INPUT).getKeyNode(),
          INPUT
              + " belongs to a data set, as in '"
              + DATA_SETS
              + ": {orders: {"
              + INPUT
              + ": data/orders}}'");
    }
    return new Config(options(entries, DATA_SETS), dataSets);
  }

  private Config.NamedInput dataSet(String name, NodeTuple entry) {
    if (!DATA_SET_NAME.matcher(name).matches()) {
      throw fault(entry.getKeyNode(), "the name of a data set has no space, dot or equals sign");
    }
    Map<String, NodeTuple> entries =
        entries(
            entry.getValueNode(),
            "the data set " + name + " has lines such as '" + INPUT + ": data/" + name + "'");
    NodeTuple input = entries.remove(INPUT);
    Config.Defaults options = options(entries, INPUT);
    entries.forEach(
        (key, option) -> {
          if (flagOf(key).isOfWholeRun()) {
            throw fault(
                option.getKeyNode(),
                key + " is for the whole run, so it belongs at the top of the file");
          }
        });
    List<Setting> paths =
        input == null
            ? List.of()
            : items(input.getValueNode()).stream()
                .map(item -> setting(item, "each " + INPUT))
                .toList();
    if (paths.isEmpty()) {
      throw fault(entry.getKeyNode(), "the data set " + name + " needs an " + INPUT);
    }
    if (paths.stream().anyMatch(path -> path.text().equals("-"))) {
      throw fault(entry.getKeyNode(), "a data set is made of files, not of standard input");
    }
    return new Config.NamedInput(paths, options);
  }

  /**
   * Returns the entries of a mapping by key. {@code expected} is the message for any other node.
   */
  private Map<String, NodeTuple> entries(Node node, String expected) {
    if (!(node instanceof MappingNode mapping)) {
      throw fault(node, expected);
    }
    return yaml.entries(mapping);
  }

  /**
   * Reads options. {@code otherKey} is the one key beside them that a misspelled one may stand for.
   */
  private Config.Defaults options(Map<String, NodeTuple> entries, String otherKey) {
    List<String> names =
        Stream.of(Flag.values()).filter(Flag::isConfigurable).map(Flag::word).toList();
    Map<Flag, List<Setting>> given = new EnumMap<>(Flag.class);
    Set<Flag> off = EnumSet.noneOf(Flag.class);
    entries.forEach(
        (name, entry) -> {
          if (!names.contains(name)) {
            throw fault(
                entry.getKeyNode(),
                isForTheCommandLine(name)
                    ? "--" + name + " works only on the command line"
                    : Names.unknown(
                        "option",
                        name,
                        Stream.concat(Stream.of(otherKey), names.stream()).toList()));
          }
          Flag flag = flagOf(name);
          if (flag.takesValue()) {
            given.put(flag, values(flag, entry.getValueNode()));
          } else if (isOn(flag, entry.getValueNode())) {
            given.put(flag, List.of());
          } else {
            off.add(flag);
          }
        });
    return new Config.Defaults(given, off);
  }

  /** The key "dataset" is left out, because it is more likely a misspelling of "datasets". */
  private static boolean isForTheCommandLine(String key) {
    return Stream.of(Flag.values())
        .anyMatch(
            flag -> flag.word().equals(key) && !flag.isConfigurable() && flag != Flag.DATASET);
  }

  private static Flag flagOf(String word) {
    return Flag.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  private List<Setting> values(Flag flag, Node node) {
    List<Setting> values = new ArrayList<>();
    for (Node item : flag.repeats() ? items(node) : List.of(node)) {
      String what = flag.repeats() ? "each item of " + flag.word() : flag.word();
      // The fields of one unique rule can also be a list inside the list of rules.
      List<Setting> parts =
          (flag == Flag.UNIQUE ? items(item) : List.of(item))
              .stream().map(part -> setting(part, what)).toList();
      values.add(
          new Setting(
              parts.stream().map(Setting::text).collect(joining(",")),
              yaml.place(item),
              file.resolveSibling("")));
    }
    return values;
  }

  private static List<Node> items(Node node) {
    return node instanceof SequenceNode list ? list.getValue() : List.of(node);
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
    return new Setting(scalar.getValue(), yaml.place(node), file.resolveSibling(""));
  }

  private JoistException fault(Node node, String cause) {
    return new JoistException(yaml.place(node) + ": " + cause);
  }
}
