package dev.joist.spark.internal;

import dev.joist.inference.Result;
import dev.joist.inference.spi.scan.EvidenceMerger;
import dev.joist.inference.spi.scan.Portion;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.schema.Declared;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.tape.ByteSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * The first job: executors gather the evidence of each stretch, and the driver merges it in order.
 */
public final class Survey {
  /** What the first job learned of a stretch, which a later one needs. */
  record Surveyed(Stretch stretch, long firstLine, long checksum, boolean hasRejects)
      implements Serializable {}

  private record Task(List<Stretch> stretches) implements Serializable {}

  private record Found(List<Portion> portions, List<Long> checksums) implements Serializable {}

  private record Share(List<Surveyed> stretches) implements Serializable {}

  private final Plan plan;
  private final List<Share> shares = new ArrayList<>();
  private final Result result;
  private final long rows;

  Survey(Plan plan) {
    this.plan = plan;
    Broadcast<byte[]> kit = plan.kit;
    List<byte[]> found =
        distribute(plan.tasks.stream().map(Task::new).toList())
            .map(task -> Parcels.pack(find(kit, Parcels.unpack(task, Task.class))))
            .collect();
    EvidenceMerger merger = new EvidenceMerger(plan.sources, plan.check.scan());
    for (int task = 0; task < found.size(); task++) {
      shares.add(merge(plan.tasks.get(task), Parcels.unpack(found.get(task), Found.class), merger));
    }
    result = plan.check.verdict(merger.evidence());
    rows = merger.evidence().rows();
  }

  public Result result() {
    return result;
  }

  /**
   * Returns the rows of an input that passed, with the primary key applied, as the files to write.
   */
  public JavaRDD<Part> parts() {
    Broadcast<byte[]> kit = plan.kit;
    JavaRDD<Rereading> inOrder =
        distribute(shares)
            .map(
                share ->
                    new Rereading(
                        Parcels.unpack(kit.value(), Kit.class),
                        Parcels.unpack(share, Share.class).stretches()));
    return plan.check.layout().isPlain()
        ? inOrder.map(chunks -> new Part("", chunks))
        : Shuffle.arrange(inOrder, kit, plan.check.layout(), result.schema().orElseThrow());
  }

  /** Returns how many rows there are before the primary key is applied. */
  long rows() {
    return rows;
  }

  /** Returns the lines of the rejects file. Only the stretches that have any are read again. */
  Iterator<byte[]> rejects() {
    Broadcast<byte[]> kit = plan.kit;
    List<Share> affected =
        shares.stream()
            .map(
                share ->
                    new Share(share.stretches().stream().filter(Surveyed::hasRejects).toList()))
            .filter(share -> !share.stretches().isEmpty())
            .toList();
    return distribute(affected)
        .map(
            share ->
                rejectsOf(
                    new Rereading(
                        Parcels.unpack(kit.value(), Kit.class),
                        Parcels.unpack(share, Share.class).stretches())))
        .toLocalIterator();
  }

  private JavaRDD<byte[]> distribute(List<? extends Serializable> tasks) {
    return plan.spark.parallelize(
        tasks.stream().map(Parcels::pack).toList(), Math.max(1, tasks.size()));
  }

  private static Share merge(List<Stretch> stretches, Found found, EvidenceMerger merger) {
    List<Surveyed> surveyed = new ArrayList<>();
    for (int i = 0; i < stretches.size(); i++) {
      Portion portion = found.portions().get(i);
      merger.add(portion);
      surveyed.add(
          new Surveyed(
              stretches.get(i),
              portion.origin().firstLine(),
              found.checksums().get(i),
              portion.counts().setAside() > 0));
    }
    return new Share(surveyed);
  }

  private static Found find(Broadcast<byte[]> parcel, Task task) {
    Kit kit = Parcels.unpack(parcel.value(), Kit.class);
    Found found = new Found(new ArrayList<>(), new ArrayList<>());
    for (Stretch stretch : task.stretches()) {
      try (Scan scan = kit.scan(stretch, new Origin(stretch.name(), stretch.sequence()))) {
        long checksum = 0;
        for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
          checksum = Rereading.addToChecksum(checksum, chunk);
          chunk.release();
        }
        Portion portion = scan.portion(stretch.file(), stretch.endsFile());
        // Unless each file is judged by itself, one shape can stand for all of a task's small
        // files.
        if (!found.portions().isEmpty() && !kit.check().scan().perFile()) {
          found.portions().get(0).shape().merge(portion.shape());
          portion = portion.withShape(Shape.ofRecords(Declared.NOTHING));
        }
        found.portions().add(portion);
        found.checksums().add(checksum);
      }
    }
    return found;
  }

  private static byte[] rejectsOf(Rereading chunks) {
    ByteSink lines = new ByteSink();
    chunks.forEachRemaining(
        chunk -> {
          chunk.rejects().forEach(reject -> reject.writeTo(lines, chunk.tape().source()));
          chunk.release();
        });
    return lines.toByteArray();
  }
}
