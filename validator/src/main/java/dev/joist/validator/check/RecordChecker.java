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
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.Screening;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.internal.constraint.ContractCheck;
import dev.joist.validator.internal.constraint.Inspector;
import dev.joist.validator.rule.ContractRules;
import dev.joist.validator.rule.UnusedKeyword;
import java.util.BitSet;
import java.util.List;

/**
 * Judges records one at a time under a contract, by the usual stages and rules. It serves one
 * thread.
 *
 * <p>Under a contract, the rules about fields look only at which kinds of value stand at which
 * paths. So a record that meets the contract, and has only pairs that passed before, needs no
 * shape.
 */
public final class RecordChecker {
  private static final int SINGLE_RECORD_BYTES = 1 << 14;

  private final Judge judge;
  private final ContractCheck contract;
  private final RecordBuffer buffer;
  private final Type.Struct schema;
  private final boolean warningsPass;
  private final boolean mixedNumbersMatter;
  private final BitSet harmless = new BitSet();
  private Slots slots;
  private Inspector inspector;

  private RecordChecker(Check whole, Reshaper reshaper, int capacity, boolean warningsPass) {
    Declared declared = whole.scan().screening().declared();
    schema =
        (Type.Struct)
            declared
                .type()
                .orElseThrow(
                    () ->
                        new JoistException(
                            "taking one record at a time needs a contract that gives every field its type"));
    // Its column could not be inferred from one record.
    checkUsesItsKeywords(whole.judge());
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
            ScanOptions.DEFAULT.withScreening(new Screening(declared, List.of(contract), false)));
    slots = buffer.tape().slots();
    inspector = new Inspector(contract, buffer.tape());
  }

  /** Returns a checker that gives every finding, and keeps no record. */
  public static RecordChecker forSingleRecords(Check check) {
    return new RecordChecker(check, Reshaper.NONE, SINGLE_RECORD_BYTES, /* warningsPass= */ false);
  }

  /** Returns a checker that gives findings only if one is an error, with room for a chunk. */
  public static RecordChecker forWriting(Check check, Reshaper reshaper) {
    return new RecordChecker(check, reshaper, ScanOptions.CHUNK_BYTES, /* warningsPass= */ true);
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

  /** Judges a record that the buffer has room for, and leaves it there to be kept. */
  public List<Finding> check(byte[] bytes, int offset, int length) {
    boolean sound = buffer.add(bytes, offset, length);
    Tape tape = buffer.tape();
    if (slots != tape.slots()) {
      slots = tape.slots();
      inspector = new Inspector(contract, tape);
      harmless.clear();
    }
    if (sound && isLikeOthersThatPassed(tape, buffer.rows())) {
      return List.of();
    }
    Result result = judge.judge(buffer.evidence());
    if (warningsPass ? !result.ok() : !result.findings().isEmpty()) {
      return result.findings();
    }
    remember(tape, buffer.rows());
    return List.of();
  }

  /** A fault of the contract is no reason to refuse every record, so it stops the start. */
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
        if (!harmless.get(tape.classOf(token))) {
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
        // Each form of number can be harmless by itself, and the two together not.
        if (!(mixedNumbersMatter && tape.tag(token) == Tape.NUMBER) && !tape.isHole(token)) {
          harmless.set(tape.classOf(token));
        }
      }
    }
  }
}
