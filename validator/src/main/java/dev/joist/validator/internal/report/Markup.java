package dev.joist.validator.internal.report;

import dev.joist.core.text.Quoting;

/** Makes any text safe in XML and HTML, as content or in a quoted attribute. */
final class Markup {
  private Markup() {}

  static String escape(Object text) {
    return Quoting.printable(text.toString())
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
