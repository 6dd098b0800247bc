package dev.joist.validator.internal.contract;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.inference.shape.Declared;
import dev.joist.validator.schema.InferredContract;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The fields that the branches of a {@code oneOf} or {@code anyOf} of objects name. They share one
 * struct, and each needs one type. Which of them a value must have, and their constraints, are left
 * to json-schema-validator, which checks the choice as a whole.
 */
final class ObjectChoice {
  /** For each key, the schemas that it has in each branch which names it. */
  private final Map<String, List<List<SchemaNode>>> schemas = new LinkedHashMap<>();

  private boolean hasOpenBranch;

  ObjectChoice(Facets object) {
    object.branches().forEach(this::add);
  }

  /** Returns whether there are branches, and each that takes objects names their fields. */
  boolean namesAllFields() {
    return !schemas.isEmpty() && !hasOpenBranch;
  }

  Set<String> keys() {
    return schemas.keySet();
  }

  /**
   * Returns the type that holds a key's values in every branch. Returns empty if two branches give
   * it different types, or none gives it one.
   *
   * @param compiler gives the declaration of a field that meets some schemas
   */
  Optional<Declared> member(String key, Function<List<SchemaNode>, Declared> compiler) {
    List<List<SchemaNode>> all = requireNonNull(schemas.get(key));
    List<List<SchemaNode>> typed = all.stream().filter(ObjectChoice::givesAType).toList();
    Optional<Declared> merged = Optional.empty();
    for (List<SchemaNode> branch : typed) {
      Declared own = withoutChecks(compiler.apply(branch));
      merged = merged.isEmpty() ? Optional.of(own) : merge(merged.get(), own);
      if (merged.isEmpty()) {
        break;
      }
    }
    return merged.map(
        type -> typed.size() < all.size() ? withKinds(type, Set.of(Kind.NULL)) : type);
  }

  private void add(SchemaNode branch) {
    Facets facets = new Facets(List.of(branch));
    Map<String, List<SchemaNode>> own = new LinkedHashMap<>();
    facets
        .nodes()
        .forEach(
            node ->
                node.named("properties")
                    .forEach(
                        (key, schema) ->
                            own.computeIfAbsent(key, any -> new ArrayList<>()).add(schema)));
    own.forEach(
        (key, parts) -> {
          if (parts.stream().noneMatch(SchemaNode::isNothing)) {
            schemas.computeIfAbsent(key, any -> new ArrayList<>()).add(parts);
          }
        });
    hasOpenBranch |=
        own.isEmpty() && facets.branches().isEmpty() && facets.types().contains("object");
    facets.branches().forEach(this::add);
  }

  private static boolean givesAType(List<SchemaNode> schemas) {
    Facets facets = new Facets(schemas);
    return facets.types().equals(Facets.ANY_TYPE)
        ? facets
            .nodes()
            .anyMatch(
                node ->
                    node.has("properties")
                        || node.has("items")
                        || node.has(InferredContract.TYPE_KEYWORD))
        : !Set.of("null").containsAll(facets.types());
  }

  private static Optional<Declared> merge(Declared one, Declared other) {
    if (one.form() != other.form() || !one.leaf().equals(other.leaf())) {
      return Optional.empty();
    }
    Map<String, Declared> members = new LinkedHashMap<>(one.members());
    for (Map.Entry<String, Declared> member : other.members().entrySet()) {
      Declared known = members.get(member.getKey());
      Optional<Declared> both =
          known == null ? Optional.of(member.getValue()) : merge(known, member.getValue());
      if (both.isEmpty()) {
        return both;
      }
      members.put(member.getKey(), both.get());
    }
    Declared merged = withKinds(one.withMembers(members), other.kinds());
    for (Declared.Mark flag : one.flags()) {
      merged = other.has(flag) ? merged : merged.without(flag);
    }
    return Optional.of(merged);
  }

  private static Declared withoutChecks(Declared field) {
    Declared inner =
        field.withEachMember((step, member) -> withoutChecks(member)).without(Declared.Flag.VARIED);
    return new Declared(
        inner.form(),
        inner.leaf(),
        inner.kinds(),
        inner.flags(),
        inner.members(),
        Set.of(),
        List.of());
  }

  private static Declared withKinds(Declared field, Set<Kind> more) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    kinds.addAll(field.kinds());
    kinds.addAll(more);
    return new Declared(
        field.form(), field.leaf(), kinds, field.flags(), field.members(), Set.of(), List.of());
  }
}
