package dev.joist.recipe.internal.expression;

import dev.joist.inference.FieldPath;
import dev.joist.inference.rule.Advice;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Compiles a recipe expression by recursive descent. Precedence is SQL's, from loosest to tightest:
 * OR, AND, NOT, comparisons, {@code ||}, addition and subtraction, then multiplication, division
 * and remainder.
 */
public final class ExpressionParser {
  /**
   * The deepest nesting allowed in an expression. Parsing and evaluating both recurse, so this
   * limit prevents a stack overflow.
   */
  private static final int DEEPEST = 150;

  private static final List<String> COMPARISONS = List.of("<=", ">=", "<>", "!=", "=", "<", ">");
  private static final List<List<String>> ARITHMETIC =
      List.of(List.of("||"), List.of("+", "-"), List.of("*", "/", "%"));

  private final Cursor cursor;
  private final FieldPath target;
  private List<Spread.Strand> strands = new ArrayList<>();
  private int registers;
  private int depth;

  /**
   * Creates a parser for the expression in {@code set target = expression}. For a condition, which
   * assigns nothing, {@code target} is the root path.
   */
  public ExpressionParser(Cursor cursor, FieldPath target) {
    this.cursor = cursor;
    this.target = target;
    registers = target.steps().size();
  }

  public Cursor cursor() {
    return cursor;
  }

  /**
   * Parses a complete expression. If the expression reads from list elements, as {@code
   * items[].price * 2} does, this method returns a {@link Spread}. A spread evaluates the
   * expression once per element, and collects the results in one list.
   */
  public Expression whole() {
    List<Spread.Strand> outer = strands;
    strands = new ArrayList<>();
    Expression body = scalar();
    Expression whole = strands.isEmpty() ? body : new Spread(body, strands);
    strands = outer;
    return whole;
  }

  /**
   * Parses a subexpression, such as an operand. Unlike {@link #whole}, this method adds no loop
   * over list elements. A path such as {@code items[].price} reads only the current element, and
   * the enclosing call to {@link #whole} adds the loop.
   */
  public Expression scalar() {
    return nested(() -> logic("or", () -> logic("and", this::negation)));
  }

  private Expression logic(String word, Supplier<Expression> operand) {
    List<Expression> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (cursor.takeWord(word));
    return operands.size() == 1 ? operands.get(0) : Operators.logic(word.equals("or"), operands);
  }

  private Expression negation() {
    return cursor.takeWord("not") ? Operators.not(nested(this::negation)) : comparison();
  }

  private Expression comparison() {
    Expression left = arithmetic(0);
    if (cursor.takeWord("is")) {
      boolean negated = cursor.takeWord("not");
      cursor.expect("null");
      return (row, context) -> Value.of(left.evaluate(row, context).isNull() != negated);
    }
    if (cursor.takeWord("not")) {
      cursor.expect("in");
      return Operators.not(in(left));
    }
    if (cursor.takeWord("in")) {
      return in(left);
    }
    return takeOne(COMPARISONS)
        .map(operator -> compare(operator, left, arithmetic(0)))
        .orElse(left);
  }

  private static Expression compare(String operator, Expression left, Expression right) {
    return Expression.of(left, right, (a, b) -> Operators.compare(operator, a, b));
  }

  private Expression in(Expression left) {
    List<Expression> candidates = new ArrayList<>();
    cursor.expect("(");
    do {
      candidates.add(whole());
    } while (cursor.take(","));
    cursor.expect(")");
    return Operators.in(left, candidates);
  }

  private Expression arithmetic(int level) {
    return level == ARITHMETIC.size() ? signed() : chain(arithmetic(level + 1), level);
  }

  private Expression chain(Expression left, int level) {
    return takeOne(ARITHMETIC.get(level))
        .map(
            operator ->
                nested(
                    () ->
                        chain(
                            Expression.of(
                                left,
                                arithmetic(level + 1),
                                (a, b) -> Operators.arithmetic(operator, a, b)),
                            level)))
        .orElse(left);
  }

  private Expression signed() {
    return takeOne(List.of("-", "+"))
        .map(
            sign ->
                Expression.of(
                    nested(this::signed),
                    value -> Operators.arithmetic(sign, Numeric.of(0L), value)))
        .orElseGet(this::primary);
  }

  private Expression primary() {
    Optional<Value> literal =
        cursor
            .takeText()
            .<Value>map(Value.Text::new)
            .or(() -> cursor.takeNumber().map(Numeric::written))
            .or(this::constant);
    if (literal.isPresent()) {
      return Expression.constant(literal.get());
    }
    if (cursor.take("(")) {
      Expression inner = scalar();
      cursor.expect(")");
      return inner;
    }
    if (cursor.takeWord("case")) {
      return caseExpression();
    }
    if (cursor.atEndOfStep()
        || Advice.KEYWORDS.contains(cursor.peekWord().toLowerCase(Locale.ROOT))) {
      throw cursor.fault(
          cursor.position(),
          "expected a value here; a key that is also a keyword goes in double quotes");
    }
    int start = cursor.position();
    FieldPath path = cursor.plainPath();
    if (!cursor.take("(")) {
      return reference(cursor.mention(path, start));
    }
    int pathsBefore = cursor.mentioned().size();
    Expression call = Functions.parseCall(path.toString(), start, this);
    if (path.toString().equalsIgnoreCase("coalesce")) {
      cursor.noteAlternatives(pathsBefore);
    }
    return call;
  }

  private Optional<Value> constant() {
    return cursor.takeWord("null")
        ? Optional.of(Constant.NULL)
        : cursor.takeWord("true")
            ? Optional.of(Value.of(true))
            : cursor.takeWord("false") ? Optional.of(Value.of(false)) : Optional.empty();
  }

  private Expression reference(RecipePath path) {
    PathReference reference = PathReference.within(target, path);
    if (reference.levels() == 0) {
      return reference;
    }
    int register = registers++;
    strands.add(new Spread.Strand(reference, reference.levels(), register));
    return (row, context) -> context.register(register);
  }

  private Expression caseExpression() {
    Expression subject = cursor.peekWord().equalsIgnoreCase("when") ? null : scalar();
    List<Expression> branches = new ArrayList<>();
    cursor.expect("when");
    do {
      branches.add(subject == null ? scalar() : compare("=", subject, scalar()));
      cursor.expect("then");
      branches.add(scalar());
    } while (cursor.takeWord("when"));
    Expression otherwise = cursor.takeWord("else") ? scalar() : Expression.constant(Constant.NULL);
    cursor.expect("end");
    return Operators.choose(branches, otherwise);
  }

  private Optional<String> takeOne(List<String> symbols) {
    for (String symbol : symbols) {
      if (cursor.take(symbol)) {
        return Optional.of(symbol);
      }
    }
    return Optional.empty();
  }

  private Expression nested(Supplier<Expression> part) {
    if (++depth > DEEPEST) {
      throw cursor.fault(
          cursor.position(),
          "this expression is too long or too deep; split it over several set steps");
    }
    Expression expression = part.get();
    depth--;
    return expression;
  }
}
