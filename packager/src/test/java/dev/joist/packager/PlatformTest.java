package dev.joist.packager;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
  @ParameterizedTest
  @CsvSource({
    "Linux,               amd64,   linux-x86_64,   manylinux_2_28_x86_64",
    "Linux,               aarch64, linux-aarch64,  manylinux_2_28_aarch64",
    "Mac OS X,            x86_64,  macos-x86_64,   macosx_11_0_x86_64",
    "Mac OS X,            aarch64, macos-aarch64,  macosx_11_0_arm64",
    "Windows Server 2025, amd64,   windows-x86_64, win_amd64",
    "Windows 11,          aarch64, windows-aarch64, win_arm64"
  })
  void eachPlatformHasItsNameAndTheTagThatPipExpects(
      String osName, String osArch, String name, String wheelTag) {
    Platform platform = Platform.of(osName, osArch);

    assertEquals(name, platform.name());
    assertEquals(wheelTag, platform.wheelTag(OptionalInt.of(28)));
  }

  @Test
  void aWheelForALinuxWithoutGlibcDoesNotClaimManylinux() {
    assertEquals("linux_x86_64", Platform.of("Linux", "amd64").wheelTag(OptionalInt.empty()));
  }
}
