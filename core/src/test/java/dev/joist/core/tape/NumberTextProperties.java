package dev.joist.core.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.shaded.tools.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Checks the fast paths of {@link NumberText} against the same results computed slowly with
 * BigDecimal.
 */
class NumberTextProperties {
  @Property(seed = "1", tries = 100)
  void parsedNumbersAgreeWithBigDecimal(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 1_000; i++) {
      check(literal(random));
    }
  }

  static void check(String literal) {
    byte[] text = (literal + "7".repeat(Bytes.PADDING)).getBytes(UTF_8);
    NumberText number = new NumberText().read(text, 0, literal.length());
    BigDecimal exact = new BigDecimal(literal);
    BigDecimal stripped = exact.stripTrailingZeros();

    assertEquals(Double.parseDouble(literal), number.toDouble(), 0, literal);
    assertEquals(0, exact.compareTo(number.toDecimal()), literal);
    assertEquals(Math.max(0, stripped.scale()), number.scale(), literal);
    assertEquals(
        exact.signum() == 0 ? 0 : Math.max(0, stripped.precision() - stripped.scale()),
        number.integerDigits(),
        literal);
    assertEquals(givesBack(literal), number.fitsDouble(), literal);

    Tape tape = new Tape();
    tape.reset(text);
    tape.addText(Tape.NUMBER, tape.slots().record(), 0, 0, literal.length());
    assertEquals(Double.valueOf(number.toDouble()), new NumberText().doubleOf(tape, 0), literal);
    if (NumberText.isPlainWithin(tape, 0, 8, 7)) {
      assertTrue(number.fitsDouble() && !number.isIntegerLiteral(), literal);
    }
    assertFalse(NumberText.isPlainWithin(tape, 0, number.integerDigits() - 1, 99), literal);
    assertFalse(NumberText.isPlainWithin(tape, 0, 99, number.scale() - 1), literal);
  }

  private static boolean givesBack(String literal) {
    double value = Double.parseDouble(literal);
    BigDecimal sent = new BigDecimal(literal);
    if (Double.isInfinite(value) || literal.matches("-?\\d+")) {
      return Double.isFinite(value) && new BigDecimal(value).compareTo(sent) == 0;
    }
    return new BigDecimal(NumberOutput.toString(value, true)).compareTo(sent) == 0
        || new BigDecimal(value)
                .round(new MathContext(sent.precision(), RoundingMode.HALF_EVEN))
                .compareTo(sent)
            == 0;
  }

  private static String literal(Random random) {
    double value =
        random.nextInt(9) == 0
            ? Math.scalb(1.0, random.nextInt(-60, 70))
            : random.nextDouble() * Math.pow(10, random.nextInt(-8, 20));
    BigDecimal printed = new BigDecimal(value).round(new MathContext(random.nextInt(1, 21)));
    BigDecimal nudged =
        printed.add(printed.ulp().multiply(BigDecimal.valueOf(random.nextInt(3) == 0 ? 1 : 0)));
    String sign = random.nextBoolean() ? "-" : "";
    return sign
        + switch (random.nextInt(6)) {
          case 0 -> nudged.toString();
          case 1 -> nudged.unscaledValue() + "e" + random.nextInt(-345, 320);
          case 2 ->
              nudged.setScale(Math.max(1, nudged.scale()) + random.nextInt(4)).toPlainString();
          default -> nudged.toPlainString();
        };
  }
}
