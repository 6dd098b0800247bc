package dev.joist.validator.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.text.JsonFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a contract, and what their references point at. Nothing comes from elsewhere.
 */
public final class ContractFiles {
  private static final Pattern OLD_DRAFT = Pattern.compile("draft-0[3-7]");

  /**
   * A value in one of the documents.
   *
   * @param file the document's path from the contract's directory
   * @param pointer a JSON pointer into it
   */
  record Spot(Path file, String pointer, Object value) {
    Spot child(Object key, Object child) {
      return new Spot(
          file, pointer + "/" + key.toString().replace("~", "~0").replace("/", "~1"), child);
    }
  }

  private final @Nullable Path directory;
  private final Spot root;
  private final Map<Path, Object> documents = new HashMap<>();

  private ContractFiles(@Nullable Path directory, Path file, Object document) {
    this.directory = directory;
    root = new Spot(file, "", document);
    documents.put(file, document);
  }

  public static ContractFiles at(Path file) {
    Object document = JsonFile.read(file);
    return new ContractFiles(file.resolveSibling(""), requireNonNull(file.getFileName()), document);
  }

  public static ContractFiles of(String text) {
    return new ContractFiles(
        null, Path.of("contract"), JsonFile.parse("contract", text.getBytes(UTF_8)));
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

  /** Returns a spot as messages name it. */
  String place(Spot spot) {
    return (directory == null ? spot.file() : directory.resolve(spot.file()))
        + "#"
        + spot.pointer();
  }

  JoistException fault(Spot spot, String cause) {
    return new JoistException(place(spot) + ": " + cause);
  }

  /** Up to draft 7, the keywords beside a reference count for nothing. */
  boolean ignoresBesideReferences(Spot spot) {
    return OLD_DRAFT.matcher(keyword(documents.get(spot.file()), "$schema")).find();
  }

  /** Returns what the reference at a spot points at. */
  Spot resolve(Spot from, String reference) {
    int hash = reference.indexOf('#');
    String address = hash < 0 ? reference : reference.substring(0, hash);
    Spot document = address.isEmpty() ? documentAt(from.file()) : document(from, address);
    String fragment = hash < 0 ? "" : decode(from, reference.substring(hash + 1));
    Optional<Spot> target =
        fragment.isEmpty() || fragment.startsWith("/")
            ? follow(document, fragment)
            : find(
                document,
                schema ->
                    keyword(schema, "$anchor").equals(fragment)
                        || keyword(schema, "$id").equals("#" + fragment));
    return target.orElseThrow(
        () -> fault(from, "the reference " + reference + " points at nothing"));
  }

  private Spot document(Spot from, String address) {
    Spot own = documentAt(from.file());
    Optional<Spot> embedded =
        find(own, schema -> keyword(schema, "$id").replaceFirst("#$", "").equals(address));
    if (embedded.isPresent()) {
      return embedded.get();
    }
    // Schemas that are published together name each other by addresses in one directory.
    String id = keyword(own.value(), "$id");
    String home = id.substring(0, id.lastIndexOf('/') + 1);
    String relative =
        decode(from, address.startsWith(home) ? address.substring(home.length()) : address);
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
        documents.put(file, JsonFile.read(directory.resolve(file)));
      } catch (JoistException e) {
        throw fault(from, String.valueOf(e.getMessage()));
      }
    }
    return documentAt(file);
  }

  private Spot documentAt(Path file) {
    return new Spot(file, "", requireNonNull(documents.get(file)));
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
                  children(parent)
                      .filter(child -> child.pointer().equals(parent.pointer() + "/" + token))
                      .findFirst());
    }
    return spot;
  }

  private static Optional<Spot> find(Spot spot, Predicate<Object> wanted) {
    return wanted.test(spot.value())
        ? Optional.of(spot)
        : children(spot).flatMap(child -> find(child, wanted).stream()).findFirst();
  }

  private static Stream<Spot> children(Spot spot) {
    if (spot.value() instanceof List<?> list) {
      return IntStream.range(0, list.size()).mapToObj(index -> spot.child(index, list.get(index)));
    }
    return JsonFile.asObject(spot.value()).orElse(Map.of()).entrySet().stream()
        .map(member -> spot.child(member.getKey(), member.getValue()));
  }

  private static String keyword(@Nullable Object schema, String name) {
    return schema instanceof Map<?, ?> object && object.get(name) instanceof String text
        ? text
        : "";
  }
}
