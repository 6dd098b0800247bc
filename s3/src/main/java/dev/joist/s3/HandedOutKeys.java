package dev.joist.s3;

import dev.joist.core.storage.StoreProperties;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import org.apache.iceberg.aws.s3.VendedCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/**
 * The keys that a catalog hands out for a table, renewed before they expire.
 *
 * <p>Iceberg's {@link VendedCredentialsProvider} is not enough by itself. It needs an endpoint that
 * not every catalog has, and that Polaris does not serve for a table whose first commit is still to
 * come. Asking for the table again works then.
 */
final class HandedOutKeys implements AwsCredentialsProvider {
  /**
   * Keys are renewed this long before they expire, or halfway there if they do not last twice as
   * long.
   */
  private static final Duration MARGIN = Duration.ofMinutes(5);

  /** How long keys are taken to last if the catalog does not say. STS issues none for less. */
  private static final Duration SHORTEST_LIFE = Duration.ofMinutes(15);

  private final StoreProperties source;
  private final InstantSource clock;
  private Map<String, String> taken;
  private Lease lease;

  private record Lease(AwsCredentials keys, Instant renewal, Instant expiry) {}

  HandedOutKeys(StoreProperties source, InstantSource clock) {
    this.source = source;
    this.clock = clock;
    taken = source.latest();
    lease = leaseOf(taken);
  }

  @Override
  public synchronized AwsCredentials resolveCredentials() {
    takeLatest();
    if (!clock.instant().isBefore(lease.renewal)) {
      try {
        renew();
      } catch (RuntimeException e) {
        // The failure is dropped, since a catalog's reply can hold keys.
        if (!clock.instant().isBefore(lease.expiry)) {
          throw new S3Errors.NoCredentials(
              "the keys that the catalog handed out have expired, and it gave no new ones");
        }
        lease = lease(lease.keys, lease.expiry);
      }
    }
    return lease.keys;
  }

  private void renew() {
    Optional<AwsCredentials> fresh = fromEndpoint();
    if (fresh.isPresent()) {
      lease = lease(fresh.get(), fresh.get().expirationTime().orElseThrow());
    } else {
      source.renewKeys();
      taken = source.latest();
      lease = leaseOf(taken);
    }
  }

  private void takeLatest() {
    Map<String, String> latest = source.latest();
    if (!latest.equals(taken)) {
      taken = latest;
      lease = leaseOf(latest);
    }
  }

  private Optional<AwsCredentials> fromEndpoint() {
    String endpoint = taken.get(AwsClientProperties.REFRESH_CREDENTIALS_ENDPOINT);
    if (endpoint == null
        || "false".equalsIgnoreCase(taken.get(AwsClientProperties.REFRESH_CREDENTIALS_ENABLED))) {
      return Optional.empty();
    }
    Map<String, String> request = new HashMap<>(taken);
    request.put(VendedCredentialsProvider.URI, endpoint);
    // Otherwise the provider may return the old keys.
    request.remove(S3FileIOProperties.ACCESS_KEY_ID);
    try (VendedCredentialsProvider provider = VendedCredentialsProvider.create(request)) {
      return Optional.of(provider.resolveCredentials());
    } catch (RuntimeException refused) {
      return Optional.empty();
    }
  }

  private Lease leaseOf(Map<String, String> properties) {
    String id = properties.get(S3FileIOProperties.ACCESS_KEY_ID);
    String secret = properties.get(S3FileIOProperties.SECRET_ACCESS_KEY);
    String token = properties.get(S3FileIOProperties.SESSION_TOKEN);
    // Polaris had a name of its own for the expiry before Iceberg had one.
    String expiry =
        properties.getOrDefault(
            "s3.session-token-expires-at-ms", properties.get("expiration-time"));
    return lease(
        token == null
            ? AwsBasicCredentials.create(id, secret)
            : AwsSessionCredentials.create(id, secret, token),
        expiry == null
            ? clock.instant().plus(SHORTEST_LIFE)
            : Instant.ofEpochMilli(Long.parseLong(expiry)));
  }

  private Lease lease(AwsCredentials keys, Instant expiry) {
    Duration half = Duration.between(clock.instant(), expiry).dividedBy(2);
    return new Lease(keys, expiry.minus(half.compareTo(MARGIN) < 0 ? half.abs() : MARGIN), expiry);
  }
}
