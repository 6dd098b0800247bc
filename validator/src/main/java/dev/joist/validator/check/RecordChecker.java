package dev.joist.validator.check;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Slots;
import dev.joist.core.tape.Tape;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.RecordBuffer;
import dev.joist.inference.scan.RecordRequirements;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.internal.constraint.ContractCheck;
import dev.joist.validator.internal.constraint.QuickContractCheck;
import dev.joist.validator.rule.ContractRules;
import dev.joist.validator.rule.UnusedKeyword;
import java.util.BitSet;
import java.util.List;

/**
 * Checks records one at a time against a contract (a JSON Schema), with the same rules as a full
 * scan, except those that need the whole input. It is not thread-safe.
 *
 * <p>Most records take a fast path that skips the rules. This is safe because, under a contract,
 * the rules depend only on which kinds of value occur at which paths, such as a string at {@code
 * user.name}. The checker remembers each (path, kind) pair that has passed the rules. If all of a
 * record's pairs have passed before, the record is checked only against the contract.
 */
public final class RecordChecker {
  private static final int SINGLE_RECORD_BYTES = 1 << 14;

  private final Judge judge;
  private final ContractCheck contract;
  private final RecordBuffer buffer;
  private final Type.Struct schema;
  private final boolean warningsPass;
  private final boolean mixedNumbersMatter;
  private final BitSet passedPairs = new BitSet();
  private Slots slots;
  private QuickContractCheck inspector;

  private RecordChecker(Check whole, Reshaper reshaper, int capacity, boolean warningsPass) {
    Declared declared = whole.scan().requirements().declared();
    schema =
        (Type.Struct)
            declared
                .type()
                .orElseThrow(
                    () ->
                        new JoistException(
                            "taking one record at a time needs a contract that gives every field its type"));
    checkUsesItsKeywords(whole.judge());
    // Allowing unknown fields normally adds a column for each, with a type inferred from the whole
    // input. One record is too little to infer a type from, so here an unknown field is always an
    // error.
    Allowance allowance =
        (rule, path) ->
            !rule.equals(ContractRules.UNKNOWN_FIELD)
                && whole.judge().allowance().allows(rule, path);
    List<Rule> rules =
        whole.judge().rules().stream()
            .filter(rule -> !rule.doc().is(RuleDoc.Tag.WHOLE_INPUT))
            .toList();
    judge = new Judge(Typing.DEFAULT, rules, allowance, RejectLimit.NONE, whole.judge().caller());
    contract = new ContractCheck(declared, allowance);
    this.warningsPass = warningsPass;
    mixedNumbersMatter = rules.stream().anyMatch(rule -> rule.doc().is(RuleDoc.Tag.DRILL));
    buffer =
        new RecordBuffer(
            capacity,
            reshaper,
            ScanOptions.DEFAULT.withRequirements(
                new RecordRequirements(declared, List.of(contract), false)));
    slots = buffer.tape().slots();
    inspector = new QuickContractCheck(contract, buffer.tape());
  }

  /**
   * Returns a checker that reports warnings as well as errors. Its buffer is sized for a single
   * record.
   */
  public static RecordChecker forSingleRecords(Check check) {
    return new RecordChecker(check, Reshaper.NONE, SINGLE_RECORD_BYTES, /* warningsPass= */ false);
  }

  /**
   * Returns a checker that reports a record's findings only if one of them is an error. Its buffer
   * has room for about 1 MiB of records.
   */
  public static RecordChecker forWriting(Check check, Reshaper reshaper) {
    return new RecordChecker(
        check, reshaper, ScanOptions.CHUNK_BYTES, check.judge().allowance().toleratesWarnings());
  }

  public RecordBuffer buffer() {
    return buffer;
  }

  /** Returns the type of the contract's records. */
  public Type.Struct schema() {
    return schema;
  }

  public List<Finding> checkAlone(byte[] record) {
    buffer.clear(record.length);
    return check(record, 0, record.length);
  }

  /**
   * Checks a record and returns its findings. The buffer must have room for the record. The parsed
   * record stays in the buffer, where the caller may keep it with {@link RecordBuffer#keep}.
   */
  public List<Finding> check(byte[] bytes, int offset, int length) {
    boolean parsed = buffer.add(bytes, offset, length);
    Tape tape = buffer.tape();
    if (slots != tape.slots()) {
      slots = tape.slots();
      inspector = new QuickContractCheck(contract, tape);
      passedPairs.clear();
    }
    if (parsed && isLikeOthersThatPassed(tape, buffer.rows())) {
      return List.of();
    }
    Result result = judge.judge(buffer.evidence());
    if (warningsPass ? !result.ok() : !result.findings().isEmpty()) {
      return result.findings();
    }
    remember(tape, buffer.rows());
    return List.of();
  }

  /**
   * Throws if the contract has a keyword that checks nothing, such as the misspelled {@code
   * maximun}, unless the {@code unused-keyword} rule is allowed. The mistake is in the contract, so
   * it is reported once here, and not for every record.
   */
  private static void checkUsesItsKeywords(Judge judge) {
    for (Rule rule : judge.rules()) {
      for (Finding unused :
          rule instanceof UnusedKeyword keywords ? keywords.findings() : List.<Finding>of()) {
        if (!judge.allowance().allows(unused.doc(), unused.path())) {
          throw new JoistException(
              unused.locations().get(0)
                  + ": "
                  + unused.message()
                  + "; "
                  + unused.fix()
                  + ", or allow "
                  + unused.rule());
        }
      }
    }
  }

  private boolean isLikeOthersThatPassed(Tape tape, Records rows) {
    for (int row = 0; row < rows.count(); row++) {
      int first = rows.token(row);
      for (int token = first, end = tape.next(first); token < end; token++) {
        if (!passedPairs.get(tape.classOf(token))) {
          return false;
        }
      }
      if (!inspector.passes(first, warningsPass)) {
        return false;
      }
    }
    return true;
  }

  private void remember(Tape tape, Records rows) {
    for (int row = 0; row < rows.count(); row++) {
      for (int token = rows.token(row), end = tape.next(token); token < end; token++) {
        // The mixed-number rule fails a field that has both integers and fractions. If both kinds
        // were remembered as passed, a record with [1, 1.5] would skip the rule. So fractions are
        // not remembered while that rule is in use.
        if (!(mixedNumbersMatter && tape.tag(token) == Tape.NUMBER) && !tape.isHole(token)) {
          passedPairs.set(tape.classOf(token));
        }
      }
    }
  }
}
