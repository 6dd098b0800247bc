package dev.joist.recipe.internal.run;

import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.spi.file.ScratchFile;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.rule.RejectLimit;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Screening;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.schema.Typing;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.Records;
import dev.joist.validator.spi.Check;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;

/** Prints reshaped records. They wait in a scratch file, so that a run that fails prints none. */
public final class Reshaping {
  private Reshaping() {}

  public static Result run(Sources sources, Check check, OutputStream out) {
    ScanOptions options = ScanOptions.of(false, Screening.NONE, check.scan().progress());
    try (ScratchFile lines = new ScratchFile(ScratchFile.inTemporaryDirectory());
        Workers workers = new Workers(check.threads());
        Scan scan = new Scan(sources, options, workers)) {
      Queue<Future<ByteSink>> printing = new ArrayDeque<>();
      for (ScannedChunk next = scan.next(); next != null; next = scan.next()) {
        ScannedChunk chunk = next;
        printing.add(workers.submit(() -> print(chunk)));
        collect(printing, workers.count(), lines);
      }
      collect(printing, 0, lines);
      Result result =
          new Judge(Typing.DEFAULT, List.of(), check.judge().allowance(), RejectLimit.NONE)
              .judge(scan.evidence(), /* needsAField= */ false);
      if (result.ok()) {
        new BufferedInputStream(lines.read(0, lines.size()), ScanOptions.CHUNK_BYTES)
            .transferTo(out);
        out.flush();
      }
      return result;
    } catch (IOException e) {
      throw JoistException.cannot("write the records", e);
    }
  }

  private static ByteSink print(ScannedChunk chunk) {
    ByteSink text = new ByteSink();
    for (Records rows : chunk.records()) {
      for (int row = 0; row < rows.count(); row++) {
        JsonText.write(chunk.tape(), rows.token(row), text);
        text.write('\n');
      }
    }
    chunk.release();
    return text;
  }

  private static void collect(Queue<Future<ByteSink>> printing, int mostLeft, ScratchFile lines) {
    while (printing.size() > mostLeft) {
      ByteSink text = Workers.await(printing.remove());
      lines.append(text.array(), 0, text.size());
    }
  }
}
