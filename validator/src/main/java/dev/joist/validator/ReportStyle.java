package dev.joist.validator;

/**
 * How much a report shows. {@code showValues} applies to every format, and the other settings only
 * to the text report.
 *
 * @param showValues whether to quote the offending values from the input, which may be private
 * @param colour whether to use terminal colours
 * @param verbose whether to show every finding in full, however many there are
 * @param quiet whether to show only errors
 */
public record ReportStyle(boolean showValues, boolean colour, boolean verbose, boolean quiet) {
  /** The style with no data values and no colour, which is safe to write to any log. */
  public static final ReportStyle PLAIN = new ReportStyle(false, false, false, false);
}
