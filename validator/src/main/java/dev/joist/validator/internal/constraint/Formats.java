package dev.joist.validator.internal.constraint;

import static java.util.Objects.requireNonNull;

import dev.joist.shaded.com.networknt.schema.ExecutionContext;
import dev.joist.shaded.com.networknt.schema.format.Format;
import dev.joist.validator.internal.pattern.Regex;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Corrects json-schema-validator's checks of the {@code format} keyword where they differ from the
 * JSON Schema standard.
 */
final class Formats {
  /**
   * Formats that json-schema-validator checks although the standard does not define them. They are
   * removed, because an unknown format must accept any value.
   */
  private static final List<String> UNKNOWN =
      List.of("alpha", "alphanumeric", "color", "ip-address", "phone", "style", "utc-millisec");

  private static final String POINTER = "(/([^/~]|~[01])*)*";
  private static final String LITERAL = "[^\\0-\\x20\"%<>\\\\^`{|}\\x7F]|%[\\dA-Fa-f]{2}";
  private static final String VARIABLE =
      "(\\w|%[\\dA-Fa-f]{2})(\\.?(\\w|%[\\dA-Fa-f]{2}))*(:[1-9]\\d{0,3}|\\*)?";
  private static final String QUAD = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final String IPV6_LITERAL = "[ipv6:";

  private Formats() {}

  static void correct(Map<String, Format> formats) {
    formats.keySet().removeAll(UNKNOWN);
    Format ipv6 = requireNonNull(formats.get("ipv6"));
    for (Format format :
        List.of(
            mailbox("email", "", ipv6),
            mailbox("idn-email", "\\u0080-\\u{10FFFF}", ipv6),
            matching("json-pointer", POINTER),
            matching("relative-json-pointer", "(0|[1-9]\\d*)(#|" + POINTER + ")"),
            matching(
                "uri-template",
                "(" + LITERAL + "|\\{[+#./;?&=,!@|]?" + VARIABLE + "(," + VARIABLE + ")*\\})*"),
            new Named("regex", (run, text) -> Regex.isPattern(text)))) {
      formats.put(format.getName(), format);
    }
  }

  /**
   * Returns an email format that checks only syntax, as RFC 5321 does. The library's own format
   * also demands a public top-level domain.
   */
  private static Format mailbox(String name, String moreLetters, Format ipv6) {
    String atom = "[\\w!#$%&'*+/=?^`{|}~\\-" + moreLetters + "]+";
    String quoted = "\"([ !#-\\[\\]-~" + moreLetters + "]|\\\\[ -~])*\"";
    String letter = "[a-zA-Z0-9" + moreLetters + "]";
    String label = letter + "+(-+" + letter + "+)*";
    String literal = "\\[(" + QUAD + "(\\." + QUAD + "){3}|(?i:IPv6):[^@\\]]+)\\]";
    Regex syntax =
        Regex.of(
            "^(" + atom + "(\\." + atom + ")*|" + quoted + ")@(" + label + "(\\." + label + ")*|"
                + literal + ")$");
    return new Named(
        name,
        (run, text) -> {
          String domain = text.substring(text.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT);
          return syntax.isFoundIn(text)
              && (!domain.startsWith(IPV6_LITERAL)
                  || ipv6.matches(
                      run, domain.substring(IPV6_LITERAL.length(), domain.length() - 1)));
        });
  }

  private static Format matching(String name, String pattern) {
    Regex whole = Regex.of("^" + pattern + "$");
    return new Named(name, (run, text) -> whole.isFoundIn(text));
  }

  private record Named(String name, BiPredicate<ExecutionContext, String> test) implements Format {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean matches(ExecutionContext run, String text) {
      return test.test(run, text);
    }
  }
}
