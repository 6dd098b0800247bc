package dev.joist.recipe.internal.run;

import dev.joist.core.storage.ScratchFile;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Records;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.RecordRequirements;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Runs a recipe over an input, and writes the resulting records as JSON Lines. The output is
 * buffered in a temporary file until the whole input has passed validation, so a run that fails
 * writes nothing.
 */
public final class JsonLinesExport {
  private JsonLinesExport() {}

  public static Result run(Feed feed, Check check, OutputStream out) {
    ScanOptions options = ScanOptions.of(false, RecordRequirements.NONE, check.scan().progress());
    try (ScratchFile lines = ScratchFile.temporary();
        Workers workers = new Workers(check.threads());
        Scan scan = new Scan(feed, options, workers)) {
      TaskQueue<ByteSink> printing = new TaskQueue<>(workers);
      TaskQueue.Taker<ByteSink> keep = text -> lines.write(text.array(), 0, text.size());
      for (ScannedChunk next = scan.next(); next != null; next = scan.next()) {
        ScannedChunk chunk = next;
        printing.add(() -> print(chunk));
        printing.keepShort(keep);
      }
      printing.drain(keep);
      Result result =
          new Judge(
                  Typing.DEFAULT,
                  List.of(),
                  check.judge().allowance(),
                  RejectLimit.NONE,
                  check.judge().caller())
              .judge(scan.evidence(), /* needsAField= */ false);
      if (result.ok()) {
        lines.copyTo(out, 0, lines.size());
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
}
