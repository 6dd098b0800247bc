package dev.joist.inference.shape;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.TimeSpellings;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of all values seen at one field path, with the shapes of the paths below. A shape
 * holds a {@link Tally} (a count and the first five locations) for each {@link Trait}, and the
 * digits and time formats seen. A field's type, and the rules that it breaks, are worked out from
 * its shape.
 *
 * <p>To bound memory, an object with too many distinct keys is <em>folded</em>: it is treated as a
 * map, with one shape for the values of all keys, and the key names are dropped. The limit is on
 * the set of keys, not on their order, so merging shapes stays associative.
 */
@SuppressWarnings(
    "EnumOrdinal") // Tallies are indexed by ordinal: an EnumMap's checks would run for each token.
public final class Shape implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A nested object with more distinct keys than this is folded. */
  private static final int MOST_KEYS = 5_000;

  /**
   * An object with at most this many distinct keys (100) is inferred as a struct, not a map,
   * however rarely each key occurs. The exception is when the input has too many paths in total,
   * and {@link #foldMaps} turns smaller objects into maps to save memory.
   */
  public static final int MOST_FIXED_KEYS = 100;

  /**
   * An object is sparse if, on average, it holds under a tenth of all the distinct keys seen at its
   * path.
   */
  private static final int SPARSENESS = 10;

  private static final int LEAST_SPARSE_KEYS = 30;

  /** Orders paths by when they were first seen. A path that has no value comes last. */
  public static final Comparator<Shape> BY_FIRST =
      Comparator.comparingInt((Shape shape) -> shape.rank)
          .thenComparing(Shape::firstInInput, Comparator.nullsLast(Comparator.naturalOrder()));

  private final @Nullable Tally[] tallies = new Tally[Trait.ALL.size()];

  /**
   * The type that a JSON Schema or the user declared at this path. It can be transient because a
   * deserialized shape is only ever merged into a local shape, which has its own copy of the
   * declaration.
   */
  private final transient Declared declared;

  private final int mostKeys;
  private Map<String, Shape> members = Map.of();
  private @Nullable Shape folded;
  private int keysWhenFolded;
  private @Nullable Shape element;
  private @Nullable FileSpread spread;
  private Set<Type> casts = Set.of();

  /** The bit set of {@link TimeText} forms that the strings at this path had. */
  int timeForms;

  /**
   * The bit set of non-ISO date and time formats, from {@link TimeSpellings}, that fit every string
   * at this path.
   */
  long timeSpellings = TimeSpellings.ALL;

  int integerDigits;

  int scale;

  /** The path's place in the order in which earlier runs first saw their paths. */
  int rank = Integer.MAX_VALUE;

  private Shape(Declared declared, int mostKeys) {
    this.declared = declared;
    this.mostKeys = mostKeys;
  }

  /**
   * Returns an empty shape for whole records. A record's keys are tracked separately up to 10,000,
   * the limit on columns. For a nested object the limit is normally 5,000.
   */
  public static Shape ofRecords(Declared declared) {
    return new Shape(declared, Limits.COLUMNS);
  }

  /** Returns what a contract (a JSON Schema) or the user declared at this shape's path. */
  public Declared declared() {
    return declared;
  }

  public Tally tally(Trait trait) {
    Tally tally = tallies[trait.ordinal()];
    return tally == null ? new Tally() : tally;
  }

  public Tally tally(Kind kind) {
    Tally sum = new Tally();
    for (Trait trait : Trait.ALL) {
      if (trait.is(kind)) {
        sum.merge(tally(trait));
      }
    }
    return sum;
  }

  public long count(Trait trait) {
    Tally tally = tallies[trait.ordinal()];
    return tally == null ? 0 : tally.count();
  }

  public long count(Kind kind) {
    return kind == Kind.NUMBER
        ? count(Trait.INTEGER) + count(Trait.FRACTION)
        : count(traitOf(kind));
  }

  /** Returns the tally of every value, nulls included. */
  public Tally all() {
    Tally sum = new Tally();
    for (Kind kind : Kind.values()) {
      sum.merge(tally(kind));
    }
    return sum;
  }

  /** Returns how many values were seen, nulls included. */
  public long present() {
    long present = 0;
    for (Kind kind : Kind.values()) {
      present += count(kind);
    }
    return present;
  }

  /** Like {@link #present}, but without the values of earlier runs. */
  public long presentInInput() {
    long present = 0;
    for (Trait trait : Trait.ALL) {
      present += trait.isOfAKind() ? countInInput(trait) : 0;
    }
    return present;
  }

  public long countInInput(Trait trait) {
    Tally tally = tallies[trait.ordinal()];
    return tally == null ? 0 : tally.countInInput();
  }

  /** Returns the kinds seen, other than null. */
  public Set<Kind> kinds() {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (Kind kind : Kind.values()) {
      if (kind != Kind.NULL && count(kind) > 0) {
        kinds.add(kind);
      }
    }
    return kinds;
  }

  /** Returns the first value seen at this path. The shape must not be empty. */
  public Sighting first() {
    return requireNonNull(firstInInput());
  }

  /**
   * Returns the shape of each key, in no particular order. The map is empty if the object had too
   * many keys and was folded.
   */
  public Map<String, Shape> members() {
    return members;
  }

  /** Returns the shape of a key, or an empty shape if the key was never seen. */
  public Shape member(String key) {
    Shape member = members.get(key);
    return member != null ? member : newChild(new FieldPath.Key(key));
  }

  public boolean isFolded() {
    return folded != null;
  }

  /**
   * Returns the number of distinct keys that a folded object is known to exceed. The exact number
   * is unknown, because folding drops the key names.
   */
  public int keysWhenFolded() {
    return keysWhenFolded;
  }

  /**
   * Returns whether the object's keys look like data, such as ids. That means over 100 distinct
   * keys, values of one kind, and on average under a tenth of the keys in each object.
   */
  public boolean keysAreData() {
    if (members.size() <= MOST_FIXED_KEYS) {
      return false;
    }
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (Shape member : members.values()) {
      kinds.addAll(member.kinds());
    }
    return kinds.size() <= 1 && isSparserThan(SPARSENESS);
  }

  /**
   * Returns whether the object has at least 30 distinct keys, and on average holds under a tenth of
   * them. The values may be of any kinds.
   */
  public boolean isSparse() {
    return members.size() >= LEAST_SPARSE_KEYS && isSparserThan(SPARSENESS);
  }

  /** Returns the number of paths in this shape, counting its own path and all descendants. */
  public int size() {
    int size = 1 + (element == null ? 0 : element.size()) + (folded == null ? 0 : folded.size());
    for (Shape member : members.values()) {
      size += member.size();
    }
    return size;
  }

  /**
   * Saves memory by treating nested objects as maps before they reach the usual limit on keys. Each
   * such object is folded, so that one shape replaces the shapes of all its keys. Objects whose
   * keys look like data, such as ids, are always folded. If more than {@code mostPaths} paths
   * remain, other objects are folded too, the sparsest first.
   */
  public void foldMaps(int mostPaths) {
    foldWhere(Shape::keysAreData);
    for (int sparseness : List.of(SPARSENESS, 2, 0)) {
      if (size() > mostPaths) {
        foldWhere(object -> object.members.size() > 1 && object.isSparserThan(sparseness));
      }
    }
  }

  /** Returns the merged shape of the values of all keys, as if the object were a map. */
  public Shape memberValues() {
    if (folded != null) {
      return folded;
    }
    Shape values = newChild(FieldPath.Each.MAP_VALUE);
    for (Shape member : members.values()) {
      values.merge(member);
    }
    return values;
  }

  /** Returns the shape of the list elements at this path, which is empty if no element was seen. */
  public Shape elements() {
    return element == null ? newChild(FieldPath.Each.ELEMENT) : element;
  }

  /**
   * Returns the bit set of {@link TimeText} forms that the strings at this path had. A form is a
   * way to write a time, such as a date alone or a time with an offset. Once any string is not a
   * date or time, the field is known to be text, so the set may lack the forms of later strings.
   */
  public int timeForms() {
    return timeForms;
  }

  /** Returns the bit set of {@link TimeSpellings} formats that fit every string at this path. */
  public long timeSpellings() {
    return timeSpellings;
  }

  /**
   * Returns the types that were explicitly given to values at this path, as by a cast in a recipe
   * (a script that transforms records). See {@link TypeLabel}.
   */
  public Set<Type> casts() {
    return casts;
  }

  /** Returns the most digits that a number had before the point. */
  public int integerDigits() {
    return integerDigits;
  }

  /** Returns the most digits that a number needs after the point. */
  public int scale() {
    return scale;
  }

  /**
   * Returns which files reveal this path's type, by having a value other than null or an empty
   * object. Returns empty if no file has such a value, or if the scan kept no per-file statistics.
   */
  public Optional<FileSpread> spread() {
    return Optional.ofNullable(spread);
  }

  /** Returns whether a value with this trait was seen here or anywhere below. */
  public boolean holds(Trait trait) {
    return count(trait) > 0 || children().stream().anyMatch(child -> child.holds(trait));
  }

  /**
   * Merges another shape into this one. The other shape is not changed, and the two share no
   * mutable state afterwards.
   */
  public void merge(Shape other) {
    for (Trait trait : Trait.ALL) {
      Tally theirs = other.tallies[trait.ordinal()];
      if (theirs != null) {
        growingTally(trait).merge(theirs);
      }
    }
    timeForms |= other.timeForms;
    timeSpellings &= other.timeSpellings;
    for (Type type : other.casts) {
      noteCast(type);
    }

    integerDigits = Math.max(integerDigits, other.integerDigits);
    scale = Math.max(scale, other.scale);
    rank = Math.min(rank, other.rank);
    if (other.element != null) {
      growingElement().merge(other.element);
    }
    if (other.folded != null) {
      fold(other.keysWhenFolded).merge(other.folded);
    }
    for (Map.Entry<String, Shape> member : other.members.entrySet()) {
      growingMember(member.getKey()).merge(member.getValue());
    }
  }

  /** Returns whether merging another shape would change nothing but counts. */
  public boolean covers(Shape other) {
    for (int trait = 0; trait < tallies.length; trait++) {
      Tally ours = tallies[trait];
      if (other.tallies[trait] != null && (ours == null || ours.count() < Tally.SIGHTINGS_KEPT)) {
        return false;
      }
    }
    if ((other.timeForms & ~timeForms) != 0
        || (timeSpellings & ~other.timeSpellings) != 0
        || other.integerDigits > integerDigits
        || other.scale > scale
        || !casts.containsAll(other.casts)
        || other.keysWhenFolded > keysWhenFolded
        || !covers(element, other.element)
        || !covers(folded, other.folded)) {
      return false;
    }
    for (Map.Entry<String, Shape> member : other.members.entrySet()) {
      if (!covers(findMember(member.getKey()), member.getValue())) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether any nested object has over 100 distinct keys. Such an object can be inferred as
   * either a struct or a map, depending on how often its keys occur.
   */
  public boolean hasManyKeys() {
    return children().stream()
        .anyMatch(child -> child.members.size() > MOST_FIXED_KEYS || child.hasManyKeys());
  }

  /** Returns this shape merged with what earlier runs saw. Neither is changed. */
  public Shape after(History earlier) {
    if (earlier.paths().isEmpty()) {
      return this;
    }
    Shape all = ofRecords(declared);
    earlier.paths().forEach((path, summary) -> summary.addTo(all.growing(path)));
    all.merge(this);
    all.adoptSpreads(this);
    return all;
  }

  boolean isEmpty() {
    for (Tally tally : tallies) {
      if (tally != null) {
        return false;
      }
    }
    return true;
  }

  @Nullable Shape findMember(String key) {
    return folded != null ? folded : members.get(key);
  }

  @Nullable Shape findElement() {
    return element;
  }

  FileSpread growingSpread() {
    if (spread == null) {
      spread = new FileSpread();
    }
    return spread;
  }

  void noteCast(Type type) {
    if (!casts.contains(type)) {
      casts = new HashSet<>(casts);
      casts.add(type);
    }
  }

  Tally growingTally(Trait trait) {
    Tally tally = tallies[trait.ordinal()];
    if (tally == null) {
      tally = new Tally();
      tallies[trait.ordinal()] = tally;
    }
    return tally;
  }

  Shape growingElement() {
    if (element == null) {
      element = newChild(FieldPath.Each.ELEMENT);
    }
    return element;
  }

  /**
   * Returns the shape that collects a key's values, and creates it if needed. If a new key exceeds
   * the limit on keys, this object is folded and the folded shape is returned.
   */
  Shape growingMember(String key) {
    Shape member = findMember(key);
    if (member != null) {
      return member;
    }
    if (members.size() == mostKeys) {
      return fold(mostKeys);
    }
    if (members.isEmpty()) {
      members = new HashMap<>();
    }
    member = newChild(new FieldPath.Key(key));
    members.put(key, member);
    return member;
  }

  /**
   * Creates the empty shape of a child path. The child's declared type decides how many distinct
   * keys it can have before it is folded. The limit is 0 for a map or JSON text, where key names do
   * not matter. For a struct it is 10,000, the limit on columns.
   */
  private Shape newChild(FieldPath.Step step) {
    // The contract (a JSON Schema) may mark a field as untyped, because no value has shown its type
    // yet. Treat such a field as undeclared, so that its type can be inferred and added to the
    // contract.
    Declared child = declared.has(Declared.Flag.UNTYPED) ? Declared.NOTHING : declared.child(step);
    return new Shape(
        child,
        switch (child.has(Declared.Flag.UNTYPED) ? Declared.Form.NOTHING : child.form()) {
          case NOTHING -> MOST_KEYS;
          case STRUCT -> Limits.COLUMNS;
          case LEAF, LIST, MAP -> 0;
        });
  }

  private @Nullable Sighting firstInInput() {
    Sighting first = null;
    for (Tally tally : tallies) {
      if (tally != null
          && tally.countInInput() > 0
          && (first == null || tally.first().compareTo(first) < 0)) {
        first = tally.first();
      }
    }
    return first;
  }

  private Shape growing(FieldPath path) {
    Shape shape = this;
    for (FieldPath.Step step : path.steps()) {
      shape =
          step instanceof FieldPath.Key key
              ? shape.growingMember(key.name())
              : step == FieldPath.Each.ELEMENT ? shape.growingElement() : shape.fold(0);
    }
    return shape;
  }

  private void adoptSpreads(Shape other) {
    spread = other.spread;
    other.members.forEach((key, theirs) -> member(key).adoptSpreads(theirs));
    if (other.element != null) {
      elements().adoptSpreads(other.element);
    }
  }

  /**
   * Returns whether the objects at this path hold, on average, fewer than one in {@code sparseness}
   * of all their distinct keys.
   */
  private boolean isSparserThan(int sparseness) {
    long pairs = 0;
    for (Shape member : members.values()) {
      pairs += member.present();
    }
    return pairs * sparseness < members.size() * count(Trait.OBJECT);
  }

  private void foldWhere(Predicate<Shape> isMap) {
    for (Shape child : children()) {
      if (child.declared.form() == Declared.Form.NOTHING && isMap.test(child)) {
        child.fold(Math.min(MOST_FIXED_KEYS, child.members.size() - 1));
      }
      child.foldWhere(isMap);
    }
  }

  private List<Shape> children() {
    List<Shape> children = new ArrayList<>(folded != null ? List.of(folded) : members.values());
    if (element != null) {
      children.add(element);
    }
    return children;
  }

  Shape fold(int keysPassed) {
    keysWhenFolded = Math.max(keysWhenFolded, keysPassed);
    folded = memberValues();
    members = Map.of();
    return folded;
  }

  private static boolean covers(@Nullable Shape ours, @Nullable Shape theirs) {
    return theirs == null || (ours != null && ours.covers(theirs));
  }

  private static Trait traitOf(Kind kind) {
    return switch (kind) {
      case NULL -> Trait.NULL;
      case BOOLEAN -> Trait.BOOLEAN;
      case NUMBER -> Trait.INTEGER;
      case STRING -> Trait.STRING;
      case OBJECT -> Trait.OBJECT;
      case LIST -> Trait.LIST;
    };
  }
}
