package dev.joist.spark.internal;

import dev.joist.converter.layout.Layout;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.EvidenceMerger;
import dev.joist.inference.scan.PieceEvidence;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;

/**
 * The first Spark job, called the scan, which checks the input and infers its schema.
 *
 * <p>The input is divided into {@link Split}s, each a file or a byte range of a file. Executors
 * gather evidence from each split: counts, types and rule violations. The driver merges that
 * evidence in input order. Later jobs use this class to read the same splits again.
 */
public final class ScanJob {
  /**
   * A split, with the facts from the scan that a later job needs to read the split again.
   *
   * @param firstLine the line number, within its file, at which the split starts
   * @param checksums a checksum for each chunk (about 1 MiB) of the split, to detect input that has
   *     changed since the scan
   * @param hasRejects whether any record of the split was rejected
   */
  record ScannedSplit(Split split, long firstLine, List<Integer> checksums, boolean hasRejects)
      implements Serializable {}

  private record Task(List<Split> splits) implements Serializable {}

  private record TaskEvidence(List<PieceEvidence> pieces, List<List<Integer>> checksums)
      implements Serializable {}

  private record RereadTask(List<ScannedSplit> splits) implements Serializable {}

  private final TaskPlan plan;
  private final List<RereadTask> tasks = new ArrayList<>();

  private final Evidence evidence;

  ScanJob(TaskPlan plan) {
    this.plan = plan;
    Broadcast<byte[]> context = plan.context;
    List<byte[]> found =
        TaskPlan.distribute(plan.spark, plan.tasks.stream().map(Task::new).toList())
            .map(
                task ->
                    Serialization.pack(scanTask(context, Serialization.unpack(task, Task.class))))
            .collect();
    EvidenceMerger merger = new EvidenceMerger(plan.feed, plan.check.scan());
    for (int task = 0; task < found.size(); task++) {
      tasks.add(
          merge(
              plan.tasks.get(task),
              Serialization.unpack(found.get(task), TaskEvidence.class),
              merger));
    }
    evidence = merger.evidence();
  }

  /**
   * Returns the rows of an input that passed its checks. With a primary key, each key has at most
   * one row.
   */
  public JavaRDD<Row> rows(Type.Struct schema) {
    Layout layout = plan.options.layout();
    return !layout.hasKey()
        ? chunks().flatMap(chunks -> new RecordMappingIterator<>(chunks, new SparkRows(schema)))
        : Shuffle.<Row>arrange(chunks(), layout, schema, () -> new SparkRows(schema))
            .rows()
            .values();
  }

  /**
   * Returns an RDD that reads the input again. The RDD has one element for each Spark task: an
   * iterator over that task's input, parsed in chunks of about 1 MiB.
   */
  JavaRDD<SplitChunks> chunks() {
    return reread(tasks);
  }

  TaskPlan plan() {
    return plan;
  }

  Evidence evidence() {
    return evidence;
  }

  /**
   * Writes the rejected records to {@code out}, one line each, in the format of the {@code
   * --rejects} file. Only splits that contain rejected records are read again.
   */
  void writeRejects(OutputStream out) throws IOException {
    List<RereadTask> affected =
        tasks.stream()
            .map(
                task ->
                    new RereadTask(
                        task.splits().stream().filter(ScannedSplit::hasRejects).toList()))
            .filter(task -> !task.splits().isEmpty())
            .toList();
    for (Iterator<byte[]> lines = reread(affected).map(ScanJob::rejectsOf).toLocalIterator();
        lines.hasNext(); ) {
      out.write(lines.next());
    }
  }

  private JavaRDD<SplitChunks> reread(List<RereadTask> some) {
    Broadcast<byte[]> context = plan.context;
    return TaskPlan.distribute(plan.spark, some)
        .map(
            task ->
                new SplitChunks(
                    ExecutorContext.of(context),
                    Serialization.unpack(task, RereadTask.class).splits()));
  }

  private static RereadTask merge(List<Split> splits, TaskEvidence found, EvidenceMerger merger) {
    List<ScannedSplit> surveyed = new ArrayList<>();
    for (int i = 0; i < splits.size(); i++) {
      PieceEvidence piece = found.pieces().get(i);
      merger.add(piece);
      surveyed.add(
          new ScannedSplit(
              splits.get(i),
              piece.origin().firstLine(),
              found.checksums().get(i),
              piece.counts().setAside() > 0));
    }
    return new RereadTask(surveyed);
  }

  private static TaskEvidence scanTask(Broadcast<byte[]> broadcast, Task task) {
    ExecutorContext context = ExecutorContext.of(broadcast);
    Check check = context.options().check();
    TaskEvidence found = new TaskEvidence(new ArrayList<>(), new ArrayList<>());
    SplitSources sources = context.sourcesOf(task.splits());
    for (Split split : task.splits()) {
      try (Scan scan =
          context.scan(sources.of(split), check, new Origin(split.name(), split.sequence()))) {
        List<Integer> checksums = new ArrayList<>();
        for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
          checksums.add(chunk.checksum());
          chunk.release();
        }
        PieceEvidence piece = scan.asPiece(split.file(), split.endsFile());
        // Keep the result small when a task reads many small files. Each split has its own Shape
        // (the statistics of every field), so merge them all into the first split's Shape and send
        // the driver empty ones for the rest. Skip this if a validation rule needs separate
        // statistics for each file.
        if (!found.pieces().isEmpty() && !check.scan().perFile()) {
          found.pieces().get(0).shape().merge(piece.shape());
          piece = piece.withShape(Shape.ofRecords(Declared.NOTHING));
        }
        found.pieces().add(piece);
        found.checksums().add(checksums);
      }
    }
    return found;
  }

  private static byte[] rejectsOf(SplitChunks chunks) throws IOException {
    ByteSink lines = new ByteSink();
    while (chunks.hasNext()) {
      ScannedChunk chunk = chunks.next();
      chunk.writeRejects(lines);
      chunk.release();
    }
    return lines.toByteArray();
  }
}
