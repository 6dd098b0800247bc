package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.inference.Result;
import java.io.IOException;

/** A {@link Sink} whose rows become a change to a table. */
interface LoadSink<W extends Write> extends Sink<W> {
  /**
   * Returns the change that commits what was written, or a {@link Refusal}. A change that is not
   * empty owns this sink, and closes it after the commit. In any other case the sink is closed now.
   */
  TableChange<Result> changeOf(Prepared<W> prepared) throws IOException;
}
