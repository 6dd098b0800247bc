package dev.joist.inference.scan;

import dev.joist.core.testing.RandomData;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import java.util.Arrays;

/** For any bytes, the byte scanner and Jackson agree, wherever the input is cut. */
public final class ScannerFuzz {
  private ScannerFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    if (bytes.length > 0) {
      int options = bytes[bytes.length - 1];
      Input.Builder input = Input.builder().relaxedSyntax((options & 3) == 0);
      input.records(
          (options & 12) == 0
              ? FieldPath.ROOT.key("a")
              : (options & 60) == 4
                  ? FieldPath.parse("*")
                  : (options & 60) == 8 ? FieldPath.parse("a.*") : FieldPath.ROOT);
      ScanProperties.checkAllWaysAgree(
          new RandomData(Arrays.hashCode(bytes)), Arrays.copyOf(bytes, bytes.length - 1), input);
    }
  }
}
