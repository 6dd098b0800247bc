package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.compare.Workspace;
import dev.joist.converter.internal.spill.SharedBuckets;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.EvidenceMerger;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.RecordRequirements;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.scan.SplitBy;
import dev.joist.inference.scan.SplitValue;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.validator.check.Check;
import dev.joist.validator.output.TableColumns;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run in this process that reads an input once, and judges and writes the rows of each value of
 * a field as a data set of their own. No part is written unless all pass.
 */
public final class SplitConversion<W extends Write> {
  private final Targets<W> targets;
  private final Function<ConversionOptions, Check> checks;
  private final Map<SplitValue, Plan> plans = new ConcurrentHashMap<>();
  private final Map<SplitValue, HeldRows<W>> parts = new LinkedHashMap<>();
  private @Nullable Sink<W> firstSink;

  /**
   * Says how each part is checked, and where it goes. Its methods are called at most once for each
   * value, and by one thread at a time.
   */
  public interface Targets<W extends Write> {
    FieldPath field();

    boolean hasParentKey();

    /** Returns the values that earlier runs have found. */
    default List<SplitValue> known() {
      return List.of();
    }

    ConversionOptions optionsOf(SplitValue part) throws IOException;

    /** Returns null if the part is only judged. The sink stays the caller's to close. */
    @Nullable Sink<W> sinkOf(SplitValue part) throws IOException;

    /** Returns the stream for the rejected records of all parts. */
    OutputStream rejects() throws IOException;
  }

  /**
   * What a split has come to.
   *
   * @param whole the verdict on what belongs to no part, such as a malformed record
   */
  public record Outcome<W extends Write>(Verdict whole, Map<SplitValue, Prepared<W>> parts) {
    public boolean ok() {
      return whole.ok() && parts.values().stream().allMatch(part -> part.verdict().ok());
    }

    /** Returns one verdict with the findings of all parts. */
    public Verdict verdict() {
      boolean passes = ok();
      Result all =
          whole
              .result()
              .withParts(
                  parts.entrySet().stream()
                      .map(
                          part -> {
                            Result own = part.getValue().verdict().result();
                            return Result.Part.ofValue(
                                part.getKey().text(), passes ? own : own.refused());
                          })
                      .toList());
      return new Verdict(
          all,
          whole.evidence(),
          parts.values().stream().flatMap(part -> part.verdict().breaches().stream()).toList());
    }
  }

  private record Plan(ConversionOptions options, Check check) {}

  private SplitConversion(Targets<W> targets, Function<ConversionOptions, Check> checks) {
    this.targets = targets;
    this.checks = checks;
  }

  /**
   * Does the work of {@link Engine#split}.
   *
   * @param memory see {@link Workspace#memory}. All parts share it
   */
  public static <W extends Write> Outcome<W> run(
      ConversionOptions whole,
      Function<ConversionOptions, Check> checks,
      int memory,
      Feed feed,
      Targets<W> targets)
      throws IOException {
    return new SplitConversion<>(targets, checks).run(whole, memory, feed);
  }

  private Outcome<W> run(ConversionOptions whole, int memory, Feed feed) throws IOException {
    Check check = checks.apply(whole);
    ScanOptions scanning =
        check
            .scan()
            .withRequirements(
                new RecordRequirements(Declared.NOTHING, List.of(), whole.rejectLimit() != null))
            .splitting(
                new SplitBy(targets.field(), targets.hasParentKey(), targets.known(), this::plan));
    Spool.Room room = () -> firstSink == null ? ScratchFile.temporary() : firstSink.scratch();
    try (SharedBuckets shared = new SharedBuckets(room, 2 * memory)) {
      Workspace workspace = new Workspace(check.threads(), memory, room, shared::newTenant);
      try (Passes passes = new Passes(scanning, workspace, feed, /* mayReread= */ true)) {
        Scan scan = passes.first((chunk, soFar) -> take(chunk, soFar, passes, workspace));
        Map<HeldRows<W>, Evidence> all = new LinkedHashMap<>();
        scan.parts()
            .parts()
            .forEach(
                (value, merger) -> all.put(requireNonNull(parts.get(value)), merger.evidence()));
        Verdict rest = judgeWhole(whole, check, scan);
        HeldRows.complete(all, rest.ok(), passes, this::takeAgain);
        boolean passesWhole =
            rest.ok() && all.keySet().stream().allMatch(rows -> rows.verdict().ok());
        Map<SplitValue, Prepared<W>> prepared = new LinkedHashMap<>();
        scan.parts()
            .parts()
            .keySet()
            .forEach(
                value ->
                    prepared.put(value, requireNonNull(parts.get(value)).prepared(passesWhole)));
        return new Outcome<>(rest, prepared);
      } finally {
        IOUtils.close(parts.values().toArray(new Closeable[0]));
      }
    }
  }

  private RecordRequirements plan(SplitValue value) throws IOException {
    ConversionOptions options;
    synchronized (targets) {
      options = targets.optionsOf(value);
    }
    Plan plan = new Plan(options, checks.apply(options));
    plans.put(value, plan);
    return plan.check.scan().requirements();
  }

  private void take(ScannedChunk chunk, Scan scan, Passes passes, Workspace workspace)
      throws IOException {
    boolean mayPass = !scan.evidence().faults().hasFailed() && !scan.parts().hasFailed();
    if (mayPass) {
      chunk.writeRejects(targets.rejects());
    }
    Map<SplitValue, ScannedChunk> shares = chunk.parts();
    for (Map.Entry<SplitValue, ScannedChunk> share : shares.entrySet()) {
      EvidenceMerger soFar = scan.parts().parts().get(share.getKey());
      if (soFar == null) {
        share.getValue().release();
        continue;
      }
      HeldRows<W> part =
          parts.containsKey(share.getKey())
              ? parts.get(share.getKey())
              : open(share.getKey(), passes, workspace);
      part.take(share.getValue(), soFar, mayPass && !HeldRows.willFail(soFar.evidence()));
    }
    release(chunk, shares.keySet());
  }

  private void takeAgain(ScannedChunk chunk) {
    Map<SplitValue, ScannedChunk> shares = chunk.parts();
    shares.forEach(
        (value, share) -> {
          HeldRows<W> part = parts.get(value);
          if (part == null) {
            share.release();
          } else {
            part.takeAgain(share);
          }
        });
    release(chunk, shares.keySet());
  }

  /** Releases a chunk, and the buffers of the parts that have no row in it. */
  private void release(ScannedChunk chunk, Set<SplitValue> present) {
    chunk.release();
    parts.forEach(
        (value, part) -> {
          if (!present.contains(value)) {
            part.rest();
          }
        });
  }

  private HeldRows<W> open(SplitValue value, Passes passes, Workspace workspace)
      throws IOException {
    Plan plan = requireNonNull(plans.get(value));
    Sink<W> sink;
    synchronized (targets) {
      sink = targets.sinkOf(value);
    }
    firstSink = firstSink == null ? sink : firstSink;
    HeldRows<W> part =
        new HeldRows<>(
            plan.options,
            plan.check,
            passes,
            workspace,
            plan.options.expectations().wanted(),
            sink,
            sink == null ? () -> null : sink::table);
    parts.put(value, part);
    return part;
  }

  /**
   * Applies the rules about files and records, which no part is judged by. A load may well have no
   * row, and any other run needs one.
   */
  private static Verdict judgeWhole(ConversionOptions whole, Check check, Scan scan) {
    TableColumns table = whole.table();
    List<Rule> rules = new ArrayList<>(table == null ? List.of() : table.rules());
    rules.add(new EmptyFile());
    Judge usual = check.judge();
    Judge judge =
        new Judge(Typing.DEFAULT, rules, usual.allowance(), usual.rejectLimit(), usual.caller());
    Result result =
        judge.judge(
            scan.evidence(),
            /* needsAField= */ table == null
                && scan.parts().parts().isEmpty()
                && !scan.parts().hasFailed()
                && !scan.evidence().faults().hasFailed());
    return new Verdict(judge.add(result, scan.parts().findings()), scan.evidence());
  }
}
