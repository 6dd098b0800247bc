package dev.joist.validator.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.json.YamlDocument;
import dev.joist.core.json.YamlFile;
import dev.joist.inference.JoistException;
import dev.joist.inference.Location;
import dev.joist.shaded.org.snakeyaml.engine.v2.exceptions.Mark;
import dev.joist.shaded.tools.jackson.core.TokenStreamLocation;
import dev.joist.validator.schema.InferredContract;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of a contract, which is a JSON Schema, and resolves their {@code $ref}
 * references. Only files in or below the contract's directory are read, and nothing is fetched from
 * the network.
 */
public final class ContractFiles {

  /**
   * A JSON value in one of the schema files, with its position.
   *
   * @param file the document's path, relative to the contract's directory
   * @param pointer the value's JSON Pointer within the document
   */
  record Spot(Path file, String pointer, Object value) {
    Spot child(Object key, Object child) {
      return new Spot(
          file, pointer + "/" + key.toString().replace("~", "~0").replace("/", "~1"), child);
    }

    Stream<Spot> children() {
      if (value instanceof List<?> list) {
        return IntStream.range(0, list.size()).mapToObj(index -> child(index, list.get(index)));
      }
      return JsonFile.asObject(value).orElse(Map.of()).entrySet().stream()
          .map(member -> child(member.getKey(), member.getValue()));
    }
  }

  private final @Nullable Path directory;
  private final Spot root;
  private final Map<Path, Identifiers> documents = new HashMap<>();

  private final Map<Path, byte[]> texts = new HashMap<>();

  private ContractFiles(@Nullable Path directory, Path file, byte[] text) {
    this.directory = directory;
    root = add(file, text);
  }

  public static ContractFiles at(Path file) {
    byte[] text = read(file);
    return new ContractFiles(
        Objects.requireNonNullElse(file.getParent(), file.getFileSystem().getPath("")),
        requireNonNull(file.getFileName()),
        text);
  }

  public static ContractFiles of(String text) {
    return new ContractFiles(null, Path.of("contract"), text.getBytes(UTF_8));
  }

  public static ContractFiles ofYaml(String text) {
    return new ContractFiles(null, Path.of("contract.yaml"), text.getBytes(UTF_8));
  }

  /** Prints an edited version of the main file, in that file's own notation. */
  String print(Object edited) {
    return isYaml(root.file())
        ? YamlDocument.print(edited, requireNonNull(texts.get(root.file())))
        : JsonDocument.print(edited);
  }

  /** Returns the files read so far. */
  public List<Path> files() {
    Path base = directory;
    return base == null
        ? List.of()
        : documents.keySet().stream().map(base::resolve).sorted().toList();
  }

  Spot root() {
    return root;
  }

  /** Returns a value's position for use in messages, such as {@code order.json#/properties/id}. */
  String place(Spot spot) {
    return nameOf(spot.file()) + "#" + spot.pointer();
  }

  /** Returns the file, line and column of an object member's key, given the member's value. */
  Location locate(Spot spot) {
    if (isYaml(spot.file())) {
      Optional<Mark> mark =
          yaml(spot.file(), requireNonNull(texts.get(spot.file()))).locate(spot.pointer());
      return new Location(
          nameOf(spot.file()),
          1 + mark.map(Mark::getLine).orElse(0),
          1 + mark.map(Mark::getColumn).orElse(0),
          "");
    }
    TokenStreamLocation key =
        JsonFile.locate(requireNonNull(texts.get(spot.file())), spot.pointer());
    return new Location(
        nameOf(spot.file()), Math.max(1, key.getLineNr()), Math.max(1, key.getColumnNr()), "");
  }

  JoistException fault(Spot spot, String cause) {
    return new JoistException(place(spot) + ": " + cause);
  }

  SchemaDraft draftOf(Spot spot) {
    String metaschema = identifiers(spot.file()).around(spot.pointer()).metaschema();
    return metaschema.isEmpty()
        ? SchemaDraft.DRAFT_2020
        : SchemaDraft.of(metaschema)
            .orElseThrow(
                () ->
                    fault(
                        spot,
                        "$schema is "
                            + metaschema
                            + ", which could change what the keywords mean, and nothing is fetched; name a draft, such as "
                            + InferredContract.DRAFT));
  }

  /**
   * Returns the value that a {@code $ref} points at. The reference is resolved relative to {@code
   * from}.
   */
  Spot resolve(Spot from, String reference) {
    String[] parts = reference.split("#", 2);
    String fragment = parts.length == 1 ? "" : decode(from, parts[1]);
    Spot resource =
        parts[0].isEmpty()
            ? identifiers(from.file()).around(from.pointer()).spot()
            : resource(from, parts[0]);
    // By the standard, a reference that starts with # is relative to the nearest enclosing $id. But
    // some schema generators put an $id on every field and still use # for the whole document. So
    // if the standard lookup fails, try again from the document's root.
    return within(resource, fragment)
        .or(() -> parts[0].isEmpty() ? within(documentAt(from.file()), fragment) : Optional.empty())
        .orElseThrow(() -> fault(from, "the reference " + reference + " points at nothing"));
  }

  private Optional<Spot> within(Spot resource, String fragment) {
    // By the standard, FILE#/ points at the member whose key is "". But the schemas of Singer taps
    // (data extractors) use it to mean the whole file. Try the standard meaning first, and fall
    // back to the whole file.
    if (fragment.equals("/")) {
      return follow(resource, fragment).or(() -> Optional.of(resource));
    }
    return fragment.isEmpty() || fragment.startsWith("/")
        ? follow(resource, fragment)
        : identifiers(resource.file()).anchor(resource, fragment);
  }

  private Spot resource(Spot from, String address) {
    Identifiers own = identifiers(from.file());
    URI base = own.around(from.pointer()).base();
    Optional<URI> target = Identifiers.resolve(base, address);
    Optional<Identifiers.Resource> embedded = target.flatMap(own::at);
    if (embedded.isPresent()) {
      return embedded.get().spot();
    }
    // Schemas that are published together often refer to each other by URL. Nothing is downloaded,
    // so map the URL to a local file by making it relative to this document's $id. For example, if
    // the $id is https://example.com/s/a.json, then https://example.com/s/b.json means the file
    // b.json beside this document.
    URI id = own.around("").base();
    URI home = id.isOpaque() ? id : id.resolve(".");
    String relative =
        decode(
            from,
            target
                .map(home::relativize)
                .filter(uri -> !uri.isAbsolute())
                .map(URI::toString)
                .orElse(address));
    Path file =
        relative.contains(":") || relative.contains("\0")
            ? null
            : from.file().resolveSibling(relative).normalize();
    if (directory == null || file == null || file.isAbsolute() || file.startsWith("..")) {
      throw fault(
          from,
          "the reference "
              + address
              + " is not to a file in the contract's directory, and nothing is fetched");
    }
    if (!documents.containsKey(file)) {
      try {
        add(file, read(directory.resolve(file)));
      } catch (JoistException e) {
        throw fault(from, String.valueOf(e.getMessage()));
      }
    }
    return documentAt(file);
  }

  private Spot add(Path file, byte[] text) {
    Spot document =
        new Spot(
            file,
            "",
            isYaml(file)
                ? yaml(file, text).toJson()
                : JsonFile.parse(nameOf(file), text, JoistException::new));
    texts.put(file, text);
    documents.put(file, new Identifiers(document));
    return document;
  }

  private static boolean isYaml(Path file) {
    return YamlFile.isNameOfOne(file.toString());
  }

  private YamlFile yaml(Path file, byte[] text) {
    return new YamlFile(nameOf(file), text, JoistException::new);
  }

  private String nameOf(Path file) {
    return (directory == null ? file : directory.resolve(file)).toString();
  }

  private Spot documentAt(Path file) {
    return identifiers(file).around("").spot();
  }

  private Identifiers identifiers(Path file) {
    return requireNonNull(documents.get(file));
  }

  private String decode(Spot from, String escaped) {
    try {
      return java.net.URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw fault(from, "a reference has a % that starts no escape");
    }
  }

  private static Optional<Spot> follow(Spot document, String pointer) {
    Optional<Spot> spot = Optional.of(document);
    for (String token : pointer.isEmpty() ? new String[0] : pointer.substring(1).split("/", -1)) {
      spot =
          spot.flatMap(
              parent ->
                  parent
                      .children()
                      .filter(child -> child.pointer().equals(parent.pointer() + "/" + token))
                      .findFirst());
    }
    return spot;
  }

  private static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    }
  }
}
