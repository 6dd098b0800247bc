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
 * Everything seen at one path, and the shapes below it. Rules and types are pure functions of it.
 *
 * <p>An object with too many keys is <em>folded</em>: the shapes of its keys become one, and its
 * key names are forgotten. That depends on the set of keys alone, so it keeps merging associative.
 */
@SuppressWarnings(
    "EnumOrdinal") // The tallies are an EnumMap without its checks; each token looks one up.
public final class Shape implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A nested object with more distinct keys than this is folded. */
  private static final int MOST_KEYS = 5_000;

  /** An object with no more distinct keys than this is always a struct. */
  public static final int MOST_FIXED_KEYS = 100;

  /** Keys are data if an object holds less than one in this many of them, on average. */
  private static final int SPARSENESS = 10;

  private static final int LEAST_SPARSE_KEYS = 30;

  private final @Nullable Tally[] tallies = new Tally[Trait.ALL.size()];

  /** Not sent between machines: a shape that is merged into another needs none. */
  private final transient Declared declared;

  private final int mostKeys;
  private Map<String, Shape> members = Map.of();
  private @Nullable Shape folded;
  private int keysWhenFolded;
  private @Nullable Shape element;
  private @Nullable FileSpread spread;
  private Set<Type> casts = Set.of();

  /** The forms of {@link TimeText} that its strings had. */
  int timeForms;

  /** The other spellings that all its strings are times in. */
  long timeSpellings = TimeSpellings.ALL;

  int integerDigits;

  int scale;

  private Shape(Declared declared, int mostKeys) {
    this.declared = declared;
    this.mostKeys = mostKeys;
  }

  /** Returns the empty shape of a record, which is folded only past the limit on columns. */
  public static Shape ofRecords(Declared declared) {
    return new Shape(declared, Limits.COLUMNS);
  }

  /** Returns what is declared at its path. */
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

  /** Returns the earliest sighting of a shape that is not empty. */
  public Sighting first() {
    Sighting first = null;
    for (Tally tally : tallies) {
      if (tally != null && (first == null || tally.first().compareTo(first) < 0)) {
        first = tally.first();
      }
    }
    return requireNonNull(first);
  }

  /** Returns the shape of each key, in no particular order; none once folded. */
  public Map<String, Shape> members() {
    return members;
  }

  /** Returns the shape of a key, which is empty if the key never came. */
  public Shape member(String key) {
    Shape member = members.get(key);
    return member != null ? member : newChild(new FieldPath.Key(key));
  }

  public boolean isFolded() {
    return folded != null;
  }

  /** Returns a number that a folded object has more keys than. */
  public int keysWhenFolded() {
    return keysWhenFolded;
  }

  /** Returns whether an object has many keys, of one kind, and holds few of them at a time. */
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

  /** Returns whether an object has many keys, of any kinds, and holds few of them at a time. */
  public boolean isSparse() {
    return members.size() >= LEAST_SPARSE_KEYS && isSparserThan(SPARSENESS);
  }

  /** Returns how many paths it and all below it have. */
  public int size() {
    int size = 1 + (element == null ? 0 : element.size()) + (folded == null ? 0 : folded.size());
    for (Shape member : members.values()) {
      size += member.size();
    }
    return size;
  }

  /**
   * Folds now each object below whose keys are data so far, rather than wait for the last record.
   * While more than so many paths are left, it then folds those that are sparsest.
   */
  public void foldMaps(int mostPaths) {
    foldWhere(Shape::keysAreData);
    for (int sparseness : List.of(SPARSENESS, 2, 0)) {
      if (size() > mostPaths) {
        foldWhere(object -> object.members.size() > 1 && object.isSparserThan(sparseness));
      }
    }
  }

  /** Returns the shapes of all keys as one. */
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

  /** Returns the shape of its lists' elements, which is empty if they had none. */
  public Shape elements() {
    return element == null ? newChild(FieldPath.Each.ELEMENT) : element;
  }

  /** Returns the forms of {@link TimeText} that its strings had. Once one is text, no more are. */
  public int timeForms() {
    return timeForms;
  }

  /** Returns the {@link TimeSpellings} in which every one of its strings is a time. */
  public long timeSpellings() {
    return timeSpellings;
  }

  /** Returns the types that some of its values were given by a {@link TypeLabel}. */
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

  /** Returns in which files it had a type, if the scan kept track and there is any. */
  public Optional<FileSpread> spread() {
    return Optional.ofNullable(spread);
  }

  /** Returns whether a value with this trait was seen here or anywhere below. */
  public boolean holds(Trait trait) {
    return count(trait) > 0 || children().stream().anyMatch(child -> child.holds(trait));
  }

  /** Adds what another shape saw. The other is not changed, and nothing in it is shared. */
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

  /** Returns whether an object below it has so many keys that counts decide its type. */
  public boolean hasManyKeys() {
    return children().stream()
        .anyMatch(child -> child.members.size() > MOST_FIXED_KEYS || child.hasManyKeys());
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

  /** Returns the shape that takes a key's values. One key too many folds this object. */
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

  /** The keys of a declared map or JSON value do not matter; those of a declared struct all do. */
  private Shape newChild(FieldPath.Step step) {
    // What an untyped field holds is gathered in full, so that its contract can learn from it.
    Declared child = declared.has(Declared.Flag.UNTYPED) ? Declared.NOTHING : declared.child(step);
    return new Shape(
        child,
        switch (child.has(Declared.Flag.UNTYPED) ? Declared.Form.NOTHING : child.form()) {
          case NOTHING -> MOST_KEYS;
          case STRUCT -> Limits.COLUMNS;
          case LEAF, LIST, MAP -> 0;
        });
  }

  /** Returns whether its objects hold less than one in so many of its keys, on average. */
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

  private Shape fold(int keysPassed) {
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
