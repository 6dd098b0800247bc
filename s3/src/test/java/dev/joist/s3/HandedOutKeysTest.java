package dev.joist.s3;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.storage.StoreProperties;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HandedOutKeysTest implements StoreProperties {
  private Instant now = Instant.EPOCH;
  private int handouts;
  private boolean catalogIsAway;
  private Map<String, String> properties = handOut();
  private final HandedOutKeys keys = new HandedOutKeys(this, () -> now);

  @Test
  void keysAreRenewedFiveMinutesBeforeTheyExpire() {
    assertEquals(
        List.of("key-1", "key-1", "key-2", "key-2"),
        Stream.of(0, 54, 55, 109).map(this::keyAtMinute).toList());
  }

  @Test
  void keysServeUntilTheyExpireIfTheCatalogIsAway() {
    catalogIsAway = true;
    assertEquals("key-1", keyAtMinute(59));
    String trace =
        ExceptionUtils.getStackTrace(
            assertThrows(S3Errors.NoCredentials.class, () -> keyAtMinute(60)));
    assertTrue(trace.contains("have expired") && !trace.contains("hunter2"), trace);
    catalogIsAway = false;
    assertEquals("key-2", keyAtMinute(61));
  }

  @Override
  public Map<String, String> latest() {
    return properties;
  }

  @Override
  public boolean areKeysHandedOut() {
    return true;
  }

  @Override
  public void renewKeys() {
    if (catalogIsAway) {
      throw new IllegalStateException("hunter2");
    }
    properties = handOut();
  }

  private String keyAtMinute(int minute) {
    now = Instant.EPOCH.plus(Duration.ofMinutes(minute));
    return keys.resolveCredentials().accessKeyId();
  }

  private Map<String, String> handOut() {
    return Map.of(
        "s3.access-key-id",
        "key-" + ++handouts,
        "s3.secret-access-key",
        "secret",
        "s3.session-token",
        "token",
        "s3.session-token-expires-at-ms",
        Long.toString(now.plus(Duration.ofHours(1)).toEpochMilli()));
  }
}
