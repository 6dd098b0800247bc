package dev.joist.inference.spi.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.tape.Limits;
import dev.joist.inference.spi.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sums up faults by rule and path, in a size that does not follow their number. */
public final class FaultLog {
  private static final int MOST_WORDINGS = 3;

  /** Where keys are data, every record could bring a new path. The rest share the empty path. */
  private static final int MOST_PATHS = Limits.COLUMNS;

  private final Map<Subject, Entry> entries = new LinkedHashMap<>();

  private record Subject(String rule, FieldPath path) {}

  /** Adds the next fault of the input. */
  void add(Fault fault) {
    Subject subject = new Subject(fault.rule().name(), fault.path());
    if (entries.size() >= MOST_PATHS && !entries.containsKey(subject)) {
      subject = new Subject(subject.rule(), FieldPath.ROOT);
    }
    entries.computeIfAbsent(subject, key -> new Entry(fault.rule(), key.path())).add(fault);
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Returns one violation for each rule and path, in the order first seen. */
  public List<Violation> violations() {
    List<Violation> violations = new ArrayList<>();
    for (Entry entry : entries.values()) {
      violations.add(entry.violation());
    }
    return violations;
  }

  private static final class Entry {
    private final RuleDoc rule;
    private final FieldPath path;
    private final Tally tally = new Tally();
    private final Tally halts = new Tally();
    private final Set<String> causes = new LinkedHashSet<>();
    private final Set<String> fixes = new LinkedHashSet<>();

    Entry(RuleDoc rule, FieldPath path) {
      this.rule = rule;
      this.path = path;
    }

    void add(Fault fault) {
      if (tally.increment()) {
        tally.keep(fault.where());
      }
      if (fault.halts()) {
        halts.add(fault.where());
      }
      if (causes.size() < MOST_WORDINGS && causes.add(fault.cause())) {
        fixes.add(fault.fix());
      }
    }

    Violation violation() {
      String message = String.join("; ", causes);
      if (tally.count() > 1) {
        message += " (" + Words.number(tally.count()) + " times in all)";
      }
      if (!halts.isEmpty()) {
        String file = tally.count() == 1 ? "the file" : halts.first().location().file();
        String others =
            halts.count() == 1 ? "" : " and of " + Words.count(halts.count() - 1, "other file");
        message += "; the rest of " + file + others + " was not read";
      }
      return new Violation(rule, path, tally, message).withAdvice(String.join("; ", fixes));
    }
  }
}
