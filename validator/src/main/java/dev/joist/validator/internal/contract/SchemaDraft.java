package dev.joist.validator.internal.contract;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The versions (drafts) of JSON Schema that Joist tells apart. Drafts 3 and 5 are treated as draft
 * 4.
 */
enum SchemaDraft {
  DRAFT_4,
  DRAFT_6,
  DRAFT_7,
  DRAFT_2019,
  DRAFT_2020;

  private static final Pattern KNOWN =
      Pattern.compile("https?://(?:json-schema\\.org|spec\\.openapis\\.org|iglucentral\\.com)/.*");
  private static final Set<String> NEW_IN_6 = Set.of("const", "contains", "propertyNames");
  private static final Map<String, SchemaDraft> SINCE =
      Map.of(
          "if",
          DRAFT_7,
          "then",
          DRAFT_7,
          "else",
          DRAFT_7,
          "dependentRequired",
          DRAFT_2019,
          "dependentSchemas",
          DRAFT_2019,
          "minContains",
          DRAFT_2019,
          "maxContains",
          DRAFT_2019,
          "unevaluatedItems",
          DRAFT_2019,
          "unevaluatedProperties",
          DRAFT_2019,
          "prefixItems",
          DRAFT_2020);

  /**
   * Returns the draft that a {@code $schema} URI names. Returns empty for a custom metaschema,
   * which would have to be downloaded to learn its draft.
   */
  static Optional<SchemaDraft> of(String metaschema) {
    if (!KNOWN.matcher(metaschema).matches()) {
      return Optional.empty();
    }
    return Optional.of(
        metaschema.matches(".*draft-0[3-5].*")
            ? DRAFT_4
            : metaschema.contains("draft-06")
                ? DRAFT_6
                : metaschema.contains("draft-07")
                    ? DRAFT_7
                    : metaschema.contains("2019-09") ? DRAFT_2019 : DRAFT_2020);
  }

  boolean has(String keyword) {
    return compareTo(SINCE.getOrDefault(keyword, NEW_IN_6.contains(keyword) ? DRAFT_6 : DRAFT_4))
        >= 0;
  }

  boolean ignoresBesideReferences() {
    return compareTo(DRAFT_7) <= 0;
  }

  /**
   * Returns the keywords that can give a schema its URI. Draft 4 calls the keyword {@code id}, and
   * later drafts {@code $id}. Many schemas that declare draft 4 use {@code $id} anyway, so both are
   * accepted for that draft.
   */
  List<String> idKeywords() {
    return this == DRAFT_4 ? List.of("id", "$id") : List.of("$id");
  }
}
