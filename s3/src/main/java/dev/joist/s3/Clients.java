package dev.joist.s3;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/** Builds the AWS SDK's S3 client. */
final class Clients {
  /**
   * How many times a request is tried. The SDK's usual number, four, is too few: a run makes
   * thousands of requests, and a single failure ends the run.
   */
  private static final int ATTEMPTS = 10;

  private static final int CONNECTIONS = 256;

  /** The connections that all clients share. They are set up when the first client is built. */
  static final class Connections {
    static final SdkHttpClient ALL =
        Apache5HttpClient.builder()
            .maxConnections(CONNECTIONS)
            .connectionAcquisitionTimeout(Duration.ofMinutes(5))
            .build();

    private Connections() {}
  }

  private Clients() {}

  /** Returns a client with the credentials, region and endpoint that the SDK finds. */
  static S3Client standard() {
    return builder().region(region()).credentialsProvider(worded(ownCredentials())).build();
  }

  /** Returns a client that signs no request. */
  static S3Client anonymous() {
    return builder()
        .region(region())
        .credentialsProvider(AnonymousCredentialsProvider.create())
        .build();
  }

  static AwsCredentialsProvider ownCredentials() {
    // Credentials can expire during a long run, so read the AWS profile files again whenever they
    // change.
    return DefaultCredentialsProvider.builder()
        .profileFile(ProfileFileSupplier.defaultSupplier())
        .build();
  }

  /** Returns a builder that lacks only the region and the credentials. */
  static S3ClientBuilder builder() {
    return S3Client.builder()
        .httpClient(Connections.ALL)
        .overrideConfiguration(
            settings ->
                settings.retryStrategy(
                    retries(SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS))))
        .crossRegionAccessEnabled(true)
        .endpointProvider(pathStyleIfCustom(S3EndpointProvider.defaultProvider()))
        // Some S3-compatible stores refuse trailing checksums and chunked encoding. Every store
        // accepts the Content-MD5 header, so uploads send that header instead.
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false));
  }

  /**
   * Returns the retry strategy, with exponential backoff. The SDK's circuit breaker is off, because
   * it would stop the retries when a store throttles many parallel requests at once.
   */
  static RetryStrategy retries(int attempts) {
    return AwsRetryStrategy.standardRetryStrategy().toBuilder()
        .maxAttempts(attempts)
        .backoffStrategy(
            BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(2)))
        .throttlingBackoffStrategy(
            BackoffStrategy.exponentialDelay(Duration.ofMillis(200), Duration.ofSeconds(5)))
        .circuitBreakerEnabled(false)
        // Retry after a truncated XML response, which the SDK reports with this exception.
        .retryOnExceptionOrCauseInstanceOf(XMLStreamException.class)
        .retryOnException(failure -> S3Errors.code(failure).equals("ConditionalRequestConflict"))
        .build();
  }

  /**
   * Returns an endpoint provider that uses path-style URLs (host/bucket/key) if a custom endpoint
   * is set. An S3-compatible store seldom has a host name for each bucket.
   */
  private static S3EndpointProvider pathStyleIfCustom(S3EndpointProvider usual) {
    return parameters ->
        usual.resolveEndpoint(
            parameters.endpoint() == null
                ? parameters
                : parameters.toBuilder().forcePathStyle(true).build());
  }

  static Region region() {
    try {
      return new DefaultAwsRegionProviderChain().getRegion();
    } catch (SdkClientException noneIsSet) {
      return anyRegion(
          System.getenv(),
          ProfileFile.defaultProfileFile()
              .profile(ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow())
              .map(Profile::properties)
              .orElse(Map.of()));
    }
  }

  /**
   * Returns us-east-1, the fallback when no region is configured. This works for any bucket: S3
   * answers with the bucket's real region, where the SDK then retries, and S3-compatible stores
   * accept us-east-1.
   *
   * @throws S3Errors.NoCredentials if credentials are to come from STS while a custom endpoint is
   *     set
   */
  static Region anyRegion(Map<String, String> environment, Map<String, String> profile) {
    // Refuse a setup that would send credentials to the wrong server. Without a configured region,
    // the SDK's STS client ignores a custom endpoint, and sends the web identity token or a signed
    // request to AWS itself.
    boolean asksSts =
        environment.containsKey("AWS_WEB_IDENTITY_TOKEN_FILE") || profile.containsKey("role_arn");
    boolean hasOtherEndpoint =
        Stream.of("AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_STS").anyMatch(environment::containsKey)
            || Stream.of("endpoint_url", "services").anyMatch(profile::containsKey);
    if (asksSts && hasOtherEndpoint) {
      throw new S3Errors.NoCredentials(
          "web identity or a role at another endpoint than that of AWS needs AWS_REGION");
    }
    return Region.US_EAST_1;
  }

  /**
   * Replaces a provider's failures, whose messages can hold secrets, by one that is safe to show.
   */
  static AwsCredentialsProvider worded(AwsCredentialsProvider provider) {
    return () -> {
      try {
        return provider.resolveCredentials();
      } catch (RuntimeException e) {
        throw new S3Errors.NoCredentials(e);
      }
    };
  }
}
