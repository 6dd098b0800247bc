package dev.joist.validator;

/**
 * How much a report shows.
 *
 * @param showValues whether to quote the data, which may be private
 * @param colour whether the text report has terminal colours
 */
public record ReportStyle(boolean showValues, boolean colour) {
  /** Safe for any log. */
  public static final ReportStyle PLAIN = new ReportStyle(false, false);
}
