package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
  /**
   * The JVM silently ignores an inline command for a method that does not exist, so a stale name in
   * jvm.options would only make runs slower.
   */
  @Test
  void eachMethodThatIsInlinedExists() throws Exception {
    List<MatchResult> names =
        Pattern.compile("inline,([\\w.]+)::(\\w+)")
            .matcher(Files.readString(Path.of("src/main/package/lib/jvm.options")))
            .results()
            .toList();
    assertFalse(names.isEmpty());
    for (MatchResult name : names) {
      assertTrue(
          Stream.of(Class.forName(name.group(1)).getDeclaredMethods())
              .anyMatch(method -> method.getName().equals(name.group(2))),
          name.group());
    }
  }
}
