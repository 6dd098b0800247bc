package dev.joist.validator.spi;

import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.rule.Allowance;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.rule.RejectLimit;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.scan.EvidenceMerger;
import dev.joist.inference.spi.scan.RecordBuffer;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Screening;
import dev.joist.inference.spi.schema.Declared;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.schema.Typing;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.inference.spi.tape.Slots;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.validator.internal.check.ContractCheck;
import dev.joist.validator.internal.check.Inspector;
import dev.joist.validator.internal.rules.ContractRules;
import dev.joist.validator.internal.rules.RuleSets;
import java.util.BitSet;
import java.util.List;

/**
 * Judges records one at a time under a contract. It serves one thread.
 *
 * <p>The verdict is always that of the usual scan and rules, but most records need not wait for it.
 * Under a contract, the rules about fields look only at which kinds of value stand at which paths.
 * So a record passes at once if it meets the contract and has only pairs that passed before.
 */
public final class RecordChecker {
  private static final int SINGLE_RECORD_BYTES = 1 << 14;

  private final Check check;
  private final ContractCheck contract;
  private final RecordBuffer buffer;
  private final boolean warningsPass;
  private final BitSet harmless = new BitSet();
  private Slots slots;
  private Inspector inspector;

  private RecordChecker(Check whole, int capacity, boolean warningsPass) {
    Declared declared = whole.scan().screening().declared();
    if (!declared.isClosed() || !isComplete(declared)) {
      throw new JoistException(
          "taking one record at a time needs a contract that gives every field its type");
    }
    // Its column could not be inferred from one record.
    Allowance allowance =
        (rule, path) ->
            !rule.equals(ContractRules.UNKNOWN_FIELD)
                && whole.judge().allowance().allows(rule, path);
    List<Rule> rules =
        whole.judge().rules().stream().filter(RuleSets::judgesSingleRecords).toList();
    contract = new ContractCheck(declared, List.of(), allowance);
    ScanOptions options =
        ScanOptions.of(
            whole.scan().perFile(),
            new Screening(declared, List.of(contract), false),
            Progress.NONE);
    check =
        new Check(
            new Judge(Typing.DEFAULT, rules, allowance, RejectLimit.NONE),
            options,
            new Layout(List.of(), List.of()),
            1);
    this.warningsPass = warningsPass;
    buffer = new RecordBuffer(capacity);
    slots = buffer.tape().slots();
    inspector = new Inspector(contract, buffer.tape());
  }

  /** Returns a checker that gives every finding, and keeps no record. */
  public static RecordChecker forSingleRecords(Check check) {
    return new RecordChecker(check, SINGLE_RECORD_BYTES, /* warningsPass= */ false);
  }

  /** Returns a checker that gives findings only if one is an error, with room for a chunk. */
  public static RecordChecker forWriting(Check check) {
    return new RecordChecker(check, ScanOptions.CHUNK_BYTES, /* warningsPass= */ true);
  }

  public RecordBuffer buffer() {
    return buffer;
  }

  /** Returns the type of the contract's records. */
  public Type.Struct schema() {
    Site record =
        check
            .judge()
            .typing()
            .resolve(new EvidenceMerger(sources(new byte[0]), check.scan()).evidence());
    return (Type.Struct) record.type();
  }

  public List<Finding> checkAlone(byte[] record) {
    buffer.clear(record.length);
    return check(record);
  }

  /** Judges a record that the buffer has room for, and leaves it there to be kept. */
  public List<Finding> check(byte[] record) {
    List<Finding> broken = buffer.parse(record);
    if (!broken.isEmpty()) {
      return broken;
    }
    Tape tape = buffer.tape();
    if (slots != tape.slots()) {
      slots = tape.slots();
      inspector = new Inspector(contract, tape);
      harmless.clear();
    }
    int end = tape.size();
    int token = buffer.token();
    while (token < end && harmless.get(tape.classOf(token))) {
      token++;
    }
    if (token == end && inspector.passes(buffer.token(), warningsPass)) {
      return List.of();
    }
    Result result =
        check.with(check.scan().withChunks(record.length + 1, true), 1).run(sources(record));
    if (warningsPass ? !result.ok() : !result.findings().isEmpty()) {
      return result.findings();
    }
    for (; token < end; token++) {
      // Under Drill's rules each form of number can be harmless by itself, and the two together
      // not.
      if (!(check.scan().perFile() && tape.tag(token) == Tape.NUMBER)) {
        harmless.set(tape.classOf(token));
      }
    }
    return List.of();
  }

  private static Sources sources(byte[] record) {
    return new Sources(
        List.of(new Source.OfBytes(RecordBuffer.NAME, record)),
        0,
        new Syntax(List.of(), false),
        Reshaper.NONE);
  }

  private static boolean isComplete(Declared declared) {
    return declared.form() == Declared.Form.LEAF
        || (!declared.has(Declared.Flag.IMPLIED)
            && !declared.members().isEmpty()
            && declared.members().values().stream().allMatch(RecordChecker::isComplete));
  }
}
