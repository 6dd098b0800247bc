package dev.joist.validator.internal.contract;

import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.validator.rule.KeywordMention;
import dev.joist.validator.schema.InferredContract;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Collects the keywords of a contract (a JSON Schema) that look like constraints but have no
 * effect: misspelled keywords and formats, keywords newer than the contract's draft, and keywords
 * that the draft ignores beside {@code $ref}.
 */
final class IgnoredKeywords {
  /** Every keyword that affects whether a record is valid, or what type a column has. */
  private static final List<String> EFFECTIVE =
      Stream.of(
              SchemaLoader.ONE_SCHEMA,
              SchemaLoader.SCHEMA_LISTS,
              SchemaLoader.NAMED_SCHEMAS,
              SchemaLoader.NUMBERS,
              Set.of(
                  "type",
                  "required",
                  "enum",
                  "const",
                  "uniqueItems",
                  "pattern",
                  "format",
                  "dependencies",
                  "dependentRequired",
                  "additionalItems",
                  "$ref",
                  InferredContract.TYPE_KEYWORD,
                  InferredContract.UNTYPED_KEYWORD))
          .flatMap(Set::stream)
          .sorted()
          .toList();

  /**
   * Keywords that draw no report when they stand beside {@code $ref}, although older drafts ignore
   * everything there. Schema generators often repeat the referenced schema's type beside the
   * reference, and ignoring that copy is harmless.
   */
  private static final Set<String> USUAL_BESIDE_REFERENCE =
      Set.of("$ref", "type", InferredContract.TYPE_KEYWORD);

  private record Ignored(ContractFiles.Spot spot, String message, String fix) {}

  private final ContractFiles files;

  /** The ignored keywords, keyed by the file and JSON Pointer of the schema that has them. */
  private final Map<String, List<Ignored>> ignored = new HashMap<>();

  IgnoredKeywords(ContractFiles files) {
    this.files = files;
  }

  /** Records the ignored keywords of one schema object, without descending into its subschemas. */
  void inspect(ContractFiles.Spot schema, Map<String, Object> keywords, SchemaDraft draft) {
    boolean onlyReference = keywords.containsKey("$ref") && draft.ignoresBesideReferences();
    keywords.forEach(
        (keyword, value) ->
            inspect(keyword, schema.child(keyword, value), draft, onlyReference)
                .ifPresent(
                    found ->
                        ignored
                            .computeIfAbsent(files.place(schema), place -> new ArrayList<>())
                            .add(found)));
  }

  /**
   * Records the keywords that a contract has for the list of all records. Records are checked one
   * by one, and may come in any number of files.
   */
  void inspectListOfRecords(ContractFiles.Spot list, Map<String, Object> keywords) {
    keywords.forEach(
        (keyword, value) -> {
          // The rule empty-file asks for one record already.
          boolean asksNothing =
              Set.of("type", "items").contains(keyword)
                  || value.equals(false)
                  || (keyword.equals("minItems") && Set.of("0", "1").contains(value.toString()));
          if (!asksNothing) {
            String fix =
                switch (keyword) {
                  case "minItems" -> "remove it, and use " + Option.MIN_ROWS.givenAs(value);
                  case "uniqueItems" -> "remove it, and use " + Option.UNIQUE.taking("FIELD");
                  default -> "remove it";
                };
            ignored
                .computeIfAbsent(files.place(list), place -> new ArrayList<>())
                .add(
                    new Ignored(
                        list.child(keyword, value),
                        Quoting.json(keyword)
                            + " is about the list of all records, so it checks nothing",
                        fix));
          }
        });
  }

  /**
   * Returns the ignored keywords found so far. Each has the path of the field that it belongs to.
   * If several fields share a schema, the first field's path is used. Call this only once, because
   * it forgets the keywords that it returns.
   */
  List<KeywordMention> mentions(SchemaNode record) {
    List<KeywordMention> mentions = new ArrayList<>();
    collect(record, FieldPath.ROOT, mentions);
    return mentions;
  }

  private static Optional<Ignored> inspect(
      String keyword, ContractFiles.Spot spot, SchemaDraft draft, boolean onlyReference) {
    if (!EFFECTIVE.contains(keyword)) {
      return Misspellings.ofKeyword(keyword, spot.value(), EFFECTIVE)
          .map(
              meant ->
                  new Ignored(
                      spot,
                      Quoting.json(keyword) + " is no keyword, so it checks nothing",
                      "write " + Quoting.json(meant) + ", or start a keyword of your own with x-"));
    }
    String newerDraft = "set \"$schema\" to " + Quoting.json(InferredContract.DRAFT);
    if (!draft.has(keyword)) {
      return Optional.of(
          new Ignored(
              spot,
              Quoting.json(keyword) + " is newer than the contract's draft, so it checks nothing",
              newerDraft));
    }
    if (onlyReference && !USUAL_BESIDE_REFERENCE.contains(keyword)) {
      return Optional.of(
          new Ignored(
              spot,
              Quoting.json(keyword)
                  + " stands beside $ref, where the contract's draft passes over it",
              "put the reference inside \"allOf\", or " + newerDraft));
    }
    return keyword.equals("format") && spot.value() instanceof String format
        ? Misspellings.ofFormat(format)
            .map(
                meant ->
                    new Ignored(
                        spot,
                        Quoting.json(format) + " is no format, so it checks nothing",
                        "write " + Quoting.json(meant)))
        : Optional.empty();
  }

  private void collect(SchemaNode node, FieldPath path, List<KeywordMention> mentions) {
    if (ignored.isEmpty()) {
      return;
    }
    for (Ignored found :
        Objects.requireNonNullElse(ignored.remove(node.place()), List.<Ignored>of())) {
      Location at = files.locate(found.spot);
      mentions.add(
          new KeywordMention(path, at.file(), at.line(), at.column(), found.message, found.fix));
    }
    for (String keyword : node.keywords().keySet()) {
      FieldPath inner =
          switch (keyword) {
            case "items", "prefixItems", "contains", "unevaluatedItems" -> path.element();
            case "additionalProperties", "patternProperties", "unevaluatedProperties" ->
                path.mapValue();
            default -> path;
          };
      if (SchemaLoader.NAMED_SCHEMAS.contains(keyword)) {
        node.named(keyword)
            .forEach(
                (name, child) ->
                    collect(
                        child, keyword.equals("properties") ? path.key(name) : inner, mentions));
      } else if (SchemaLoader.SCHEMA_LISTS.contains(keyword)) {
        node.children(keyword).forEach(child -> collect(child, inner, mentions));
      } else {
        node.child(keyword).ifPresent(child -> collect(child, inner, mentions));
      }
    }
  }
}
