package dev.joist.validator;

/**
 * How much a report shows. All but the first are for the text report alone.
 *
 * @param showValues whether to quote the data, which may be private
 * @param colour whether it has terminal colours
 * @param verbose whether it gives every finding in full, however many there are
 * @param quiet whether it gives errors alone
 */
public record ReportStyle(boolean showValues, boolean colour, boolean verbose, boolean quiet) {
  /** Safe for any log. */
  public static final ReportStyle PLAIN = new ReportStyle(false, false, false, false);
}
