package dev.joist.recipe.internal.syntax;

import dev.joist.core.tape.Limits;
import dev.joist.core.text.Names;
import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Location;
import dev.joist.inference.shape.PathPattern;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.value.LookupTable;
import dev.joist.recipe.internal.value.Numeric;
import java.nio.file.InvalidPathException;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A read position in the text of a recipe, with methods that consume the next token. A recipe is a
 * list of steps, such as {@code drop a.b}, one per line. To "take" a token is to move past it.
 *
 * <p>Between tokens the cursor skips blanks and comments. An indented line continues the step
 * above, so the cursor treats the line break before it as a blank. A line that is not indented
 * starts a new step. The methods that take tokens stop at the end of the current step, and only
 * {@link #nextStep} moves on. The cursor also collects the paths and lookup tables that the recipe
 * names.
 */
public final class Cursor {
  private static final Pattern NUMBER =
      Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final int LONGEST_EXCERPT = 160;

  private final String text;
  private final int[] lineStarts;
  private final List<RecipePath> paths = new ArrayList<>();
  private final Map<String, LookupTable> tables = new HashMap<>();
  private final RecipeText recipe;
  private int at;
  private boolean needsLines;

  public Cursor(RecipeText recipe) {
    this.recipe = recipe;
    this.text = recipe.text().replace("\r\n", "\n").replace('\r', '\n');
    lineStarts =
        IntStream.rangeClosed(0, this.text.length())
            .filter(i -> i == 0 || this.text.charAt(i - 1) == '\n')
            .toArray();
  }

  /** Returns the lookup tables that are declared so far, by name. */
  public Map<String, LookupTable> tables() {
    return tables;
  }

  /**
   * Records that the recipe calls {@code source_line()}, and so needs each record's line number.
   */
  public void noteNeedsLines() {
    needsLines = true;
  }

  public boolean needsLines() {
    return needsLines;
  }

  /**
   * Returns a cursor at the start of another text. The new cursor inherits the lookup tables and
   * field paths collected so far. It continues numbering paths where this cursor stopped, so path
   * ids are unique across both texts.
   */
  public Cursor continuedIn(RecipeText next) {
    Cursor cursor = new Cursor(next);
    cursor.paths.addAll(paths);
    cursor.tables.putAll(tables);
    cursor.needsLines = needsLines;
    return cursor;
  }

  /** Returns the offset of the next token, or the current offset if the step has no more tokens. */
  public int position() {
    int after = endOfGap(at);
    boolean startsLine = after == text.length() || (after > at && text.charAt(after - 1) == '\n');
    return startsLine ? at : after;
  }

  public boolean atEndOfStep() {
    return endOfGap(at) == text.length() || position() < endOfGap(at);
  }

  /** Takes a piece of punctuation, if it is next. */
  public boolean take(String symbol) {
    boolean found = !atEndOfStep() && text.startsWith(symbol, position());
    at = found ? position() + symbol.length() : at;
    return found;
  }

  /**
   * Consumes and returns the text that a regular expression matches here; empty if it does not
   * match.
   */
  public Optional<String> take(Pattern syntax) {
    Matcher found = syntax.matcher(text).region(position(), text.length());
    if (atEndOfStep() || !found.lookingAt()) {
      return Optional.empty();
    }
    at = found.end();
    return Optional.of(found.group());
  }

  /** Takes a keyword, in any letter case, if it is next. */
  public boolean takeWord(String keyword) {
    return peekWord().equalsIgnoreCase(keyword) && take(peekWord());
  }

  public void expect(String symbolOrWord) {
    if (!(Character.isLetter(symbolOrWord.charAt(0))
        ? takeWord(symbolOrWord)
        : take(symbolOrWord))) {
      String typed = peekWord();
      boolean near = !typed.isEmpty() && Names.nearest(typed, List.of(symbolOrWord)).isPresent();
      throw fault(
          position(),
          "expected '"
              + symbolOrWord
              + "'"
              + (near ? "; did you mean that for '" + typed + "'?" : " here"));
    }
  }

  /**
   * Returns the next word without consuming it. Returns "" if no word is next, or if the word
   * starts a longer path such as {@code a.b}.
   */
  public String peekWord() {
    int start = position();
    int end = start;
    while (!atEndOfStep()
        && end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
      end++;
    }
    return text.startsWith(".", end) || text.startsWith("[", end) ? "" : text.substring(start, end);
  }

  /**
   * Consumes one of {@code names}, in any letter case, and returns it in lower case. Any other word
   * is an error.
   *
   * @param what a noun for the error message, such as "step" in "expected a step here"
   */
  public String choice(String what, Collection<String> names) {
    String word = peekWord();
    if (!names.contains(word.toLowerCase(Locale.ROOT))) {
      throw fault(
          position(),
          word.isEmpty()
              ? "expected a " + what + " here"
              : Names.unknown(what, word, List.copyOf(names)));
    }
    take(word);
    return word.toLowerCase(Locale.ROOT);
  }

  /**
   * Consumes a field path, such as {@code a.b}, that the current recipe step reads. The path is
   * {@linkplain #mention remembered}, so that the user can be told if it matches nothing in the
   * input.
   */
  public RecipePath path() {
    int start = position();
    return mention(plainPath(), start);
  }

  /** Like {@link #path}, but the path must end in a key, as for {@code rename}. */
  public RecipePath pathToKey(String step) {
    int start = position();
    RecipePath path = path();
    if (!(path.path().last() instanceof FieldPath.Key)) {
      throw fault(start, step + " takes a path that ends in a key");
    }
    return path;
  }

  /** Like {@link #path}, but the path may contain the any-depth wildcard {@code **}. */
  public RecipePath pattern() {
    int start = position();
    return mention(readPath(/* wildcards= */ true), start);
  }

  /** Consumes a comma-separated list of paths, each with {@code reader}. */
  public List<RecipePath> paths(Function<Cursor, RecipePath> reader) {
    List<RecipePath> list = new ArrayList<>();
    do {
      list.add(reader.apply(this));
    } while (take(","));
    return list;
  }

  public FieldPath plainPath() {
    return readPath(/* wildcards= */ false);
  }

  private FieldPath readPath(boolean wildcards) {
    int start = position();
    ParsePosition end = new ParsePosition(start);
    Optional<FieldPath> path =
        atEndOfStep() ? Optional.empty() : FieldPath.parse(text, end, wildcards);
    if (!wildcards
        && !atEndOfStep()
        && (text.startsWith("**", start) || text.startsWith("**.", end.getIndex() - 1))) {
      throw fault(start, "only cast, drop and omit take a path with **");
    }
    if (path.isEmpty() || text.startsWith("[", end.getIndex())) {
      String hint =
          text.startsWith("[", end.getIndex())
              ? "; for one element there is element_at(list, n)"
              : "";
      throw fault(end.getIndex(), "expected a path here, such as a.b, a[].b or \"odd key\"" + hint);
    }
    int most = path.get().isPattern() ? PathPattern.MOST_STEPS : Limits.DEPTH;
    if (path.get().steps().size() > most) {
      throw fault(start, "a path has at most " + most + " steps");
    }
    at = end.getIndex();
    return path.get();
  }

  /**
   * Records that the recipe reads a path at this offset of its text, and returns the path with a
   * new id.
   */
  public RecipePath mention(FieldPath path, int offset) {
    paths.add(new RecipePath(paths.size(), path, location(offset), text.startsWith("\"", offset)));
    return paths.get(paths.size() - 1);
  }

  /**
   * Marks the field paths collected from index {@code first} onward as alternatives to each other,
   * as in {@code coalesce(userId, user_id)}. One alternative is not reported as a misspelling of
   * another.
   */
  public void noteAlternatives(int first) {
    List<RecipePath> group = paths.subList(first, paths.size());
    List<FieldPath> all = group.stream().map(RecipePath::path).toList();
    group.replaceAll(
        path -> new RecipePath(path.id(), path.path(), path.where(), path.quoted(), all));
  }

  public String key() {
    int start = position();
    List<FieldPath.Step> steps = plainPath().steps();
    if (steps.size() > 1) {
      throw fault(start, "expected a single key here; one with a dot goes in double quotes");
    }
    return ((FieldPath.Key) steps.get(0)).name();
  }

  /**
   * Consumes a string in single quotes, if one is next, and returns its content. Two quotes in a
   * row stand for one.
   */
  public Optional<String> takeText() {
    int start = position();
    if (!take("'")) {
      return Optional.empty();
    }
    for (; at < text.length() && text.charAt(at) != '\n'; at += text.startsWith("''", at) ? 2 : 1) {
      if (text.charAt(at) == '\'' && !text.startsWith("''", at)) {
        return Optional.of(text.substring(start + 1, at++).replace("''", "'"));
      }
    }
    throw fault(start, "this text has no closing quote");
  }

  public String text(String what) {
    return takeText()
        .orElseThrow(() -> fault(position(), "expected " + what + " in single quotes here"));
  }

  /** Takes a number with no sign, if that is next, and returns it as JSON would spell it. */
  public Optional<String> takeNumber() {
    int start = position();
    Optional<String> number = take(NUMBER);
    if (number.orElse("").length() >= Limits.NUMBER_LENGTH) {
      throw fault(start, "a number has at most 1,000 characters");
    }
    return number.map(Numeric::asJson);
  }

  /**
   * Consumes a quoted file name, resolves it against the recipe's directory, and returns the result
   * of {@code reader} on the file's path and bytes.
   */
  public <T> T file(BiFunction<String, byte[], T> reader) {
    int start = position();
    String name = text("a file's name");
    try {
      String file = recipe.resolve(name);
      return reader.apply(file, recipe.file(file));
    } catch (JoistException | InvalidPathException e) {
      throw fault(start, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Returns an exception for a mistake at this offset. It gives the line and column, and shows the
   * line with a caret under the mistake.
   */
  public JoistException fault(int offset, String cause) {
    Location where = location(offset);
    int from = Math.max(lineStarts[(int) where.line() - 1], offset - LONGEST_EXCERPT);
    int lineEnd = text.indexOf('\n', offset);
    int to = Math.min(lineEnd < 0 ? text.length() : lineEnd, offset + LONGEST_EXCERPT);
    String before = Quoting.printable(text.substring(from, offset).replace('\t', ' '));
    String line = before + Quoting.printable(text.substring(offset, to));
    return new JoistException(
        where + ": " + cause,
        "  | " + line + "\n  | " + " ".repeat(before.codePointCount(0, before.length())) + "^\n");
  }

  /** Moves to the start of the next step, and returns whether there is one. */
  public boolean nextStep() {
    at = endOfGap(at);
    return at < text.length();
  }

  public List<RecipePath> mentioned() {
    return paths;
  }

  public Location location(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return new Location(recipe.name(), line + 1, offset - lineStarts[line] + 1, "");
  }

  private int endOfGap(int from) {
    boolean comment = false;
    for (; from < text.length(); from++) {
      char c = text.charAt(from);
      comment = c == '#' || (comment && c != '\n');
      if (!comment && !Character.isWhitespace(c)) {
        break;
      }
    }
    return from;
  }
}
