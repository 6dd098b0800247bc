package dev.joist.converter.internal.decode;

import dev.joist.shaded.shaded.parquet.org.apache.thrift.TBase;
import dev.joist.shaded.shaded.parquet.org.apache.thrift.TConfiguration;
import dev.joist.shaded.shaded.parquet.org.apache.thrift.TException;
import dev.joist.shaded.shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import dev.joist.shaded.shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;
import java.io.IOException;
import java.io.InputStream;

/** Parses Parquet's footers and page headers, which are Thrift structures. */
public final class Thrift {
  private Thrift() {}

  /**
   * Fills a structure from a stream that has at most {@code available} bytes. Parquet's own {@code
   * Util} is not used, since it lets a few bytes ask for a list of 100 million elements.
   *
   * @param what names the structure in the message of an {@link UnreadableParquet}
   */
  public static <T extends TBase<?, ?>> T read(T empty, InputStream in, int available, String what)
      throws IOException {
    try {
      TConfiguration limits =
          new TConfiguration(available, available, TConfiguration.DEFAULT_RECURSION_DEPTH);
      empty.read(new TCompactProtocol(new TIOStreamTransport(limits, in), available, available));
      return empty;
    } catch (TException | IllegalArgumentException | IndexOutOfBoundsException e) {
      if (e.getCause() instanceof IOException ofStorage) {
        throw ofStorage;
      }
      throw UnreadableParquet.damaged(what + " cannot be parsed");
    }
  }
}
