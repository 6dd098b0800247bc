package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.StoreProperties;
import dev.joist.core.storage.TableStore;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.AwsProperties;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * S3 as one table reaches it, under Iceberg's {@code s3.*} and {@code client.*} properties.
 * Iceberg's own {@code iceberg-aws} reads them. That library comes with {@code joist-iceberg}, so
 * no class outside a table's store may use it.
 */
final class S3TableStore implements TableStore {
  private static final String ROLE = AwsProperties.CLIENT_ASSUME_ROLE_ARN;

  /** PyIceberg's name for {@code client.region}. Lakekeeper hands out both. */
  private static final String S3_REGION = "s3.region";

  private static final Pattern HONOURED =
      Pattern.compile(
          String.join(
              "|",
              "s3\\.(endpoint|region|path-style-access|acl|retry\\.num-retries)",
              "s3\\.(access-key-id|secret-access-key|session-token|session-token-expires-at-ms)",
              "s3\\.(acceleration|cross-region-access|delete|dualstack|use-arn-region)-enabled",
              "s3\\.sse\\.(type|key|md5)",
              "s3\\.write\\.(storage-class|tags\\..+)",
              "client\\.(region|credentials-provider(\\..+)?|refresh-credentials-enabled)",
              "client\\.assume-role\\.(arn|region|external-id|session-name|timeout-sec)"));

  /**
   * The other properties that are honoured with one value, since Joist works that way in any case.
   */
  private static final Map<String, String> ALWAYS =
      Map.of(
          "s3.checksum-enabled", "true",
          "s3.chunked-encoding-enabled", "false",
          "s3.remote-signing-enabled", "false",
          "s3.access-grants.enabled", "false",
          "s3.directory-bucket.list-prefix-as-directory", "true",
          "client.factory", "org.apache.iceberg.aws.AssumeRoleAwsClientFactory");

  private final StoreProperties source;
  private final Map<String, String> properties;
  private final S3FileIOProperties s3;
  private final AwsClientProperties client;
  private final ObjectSettings objects;
  private final S3Requests requests;
  private final List<SdkAutoCloseable> resources = new CopyOnWriteArrayList<>();

  /**
   * @throws IllegalArgumentException if a value is not valid. The message quotes no secret.
   */
  S3TableStore(StoreProperties source) {
    this.source = source;
    properties = new HashMap<>(source.latest());
    properties.forEach(S3TableStore::check);
    properties.put(S3FileIOProperties.CHUNKED_ENCODING_ENABLED, "false");
    properties.putIfAbsent(S3FileIOProperties.CROSS_REGION_ACCESS_ENABLED, "true");
    // HandedOutKeys does the renewing.
    properties.remove(AwsClientProperties.REFRESH_CREDENTIALS_ENDPOINT);
    Optional.ofNullable(properties.get(S3_REGION))
        .ifPresent(region -> properties.putIfAbsent(AwsClientProperties.CLIENT_REGION, region));
    s3 = new S3FileIOProperties(properties);
    client = new AwsClientProperties(properties);
    objects = new ObjectSettings(s3);
    requests = new S3Requests(this::newClient, s3.isDeleteEnabled());
  }

  @Override
  public StoragePath path(String name) throws StorageException {
    return S3Storage.path(requests, name);
  }

  @Override
  public boolean takes(String location) {
    return S3Storage.SCHEMES.stream().anyMatch(scheme -> location.startsWith(scheme + "://"));
  }

  @Override
  public boolean honours(String key, String value) {
    boolean lacksItsPartner =
        key.matches("client\\.(assume-role\\..*|factory)")
            ? !properties.containsKey(ROLE)
            : key.startsWith(S3FileIOProperties.SESSION_TOKEN)
                ? s3.accessKeyId() == null
                : key.equals(S3FileIOProperties.SSE_MD5)
                    && !S3FileIOProperties.SSE_TYPE_CUSTOM.equalsIgnoreCase(s3.sseType());
    return !lacksItsPartner
        && (HONOURED.matcher(key).matches() || value.equalsIgnoreCase(ALWAYS.get(key)));
  }

  @Override
  public void close() {
    requests.close();
    resources.forEach(SdkAutoCloseable::close);
  }

  /**
   * Iceberg would take a misspelled "true" for false, and find a bad endpoint only at the first
   * request.
   */
  private static void check(String key, String value) {
    if (HONOURED.matcher(key).matches()
        && (key.endsWith("-enabled") || key.equals(S3FileIOProperties.PATH_STYLE_ACCESS))
        && !value.matches("(?i)true|false")) {
      throw new IllegalArgumentException(key + " takes true or false");
    }
    if (key.equals(S3FileIOProperties.ENDPOINT) && !value.matches("https?://[^\\s/@]+(/\\S*)?")) {
      throw new IllegalArgumentException(
          key + " takes a URL that starts with https:// or http://, without a password");
    }
  }

  private S3Client newClient() {
    Region region =
        client.clientRegion() != null ? Region.of(client.clientRegion()) : Clients.region();
    S3ClientBuilder builder =
        Clients.builder().region(region).credentialsProvider(credentials(region));
    s3.applyEndpointConfigurations(builder);
    s3.applyServiceConfigurations(builder);
    if (properties.containsKey(S3FileIOProperties.PATH_STYLE_ACCESS)) {
      builder.endpointProvider(S3EndpointProvider.defaultProvider());
    }
    ClientOverrideConfiguration.Builder overrides =
        builder.overrideConfiguration().toBuilder().addExecutionInterceptor(objects);
    if (properties.containsKey(S3FileIOProperties.S3_RETRY_NUM_RETRIES)) {
      overrides.retryStrategy(Clients.retries(s3.s3RetryNumRetries() + 1));
    }
    return builder.overrideConfiguration(overrides.build()).build();
  }

  private AwsCredentialsProvider credentials(Region region) {
    if (source.areKeysHandedOut()) {
      return new HandedOutKeys(source, InstantSource.system());
    }
    AwsCredentialsProvider own =
        s3.accessKeyId() != null
                || properties.containsKey(AwsClientProperties.CLIENT_CREDENTIALS_PROVIDER)
            ? client.credentialsProvider(s3.accessKeyId(), s3.secretAccessKey(), s3.sessionToken())
            : Clients.ownCredentials();
    return Clients.worded(properties.containsKey(ROLE) ? inRole(own, region) : own);
  }

  private AwsCredentialsProvider inRole(AwsCredentialsProvider own, Region region) {
    AwsProperties role = new AwsProperties(properties);
    StsClient sts =
        StsClient.builder()
            .httpClient(Clients.Connections.ALL)
            .region(
                role.clientAssumeRoleRegion() != null
                    ? Region.of(role.clientAssumeRoleRegion())
                    : region)
            .credentialsProvider(own)
            .build();
    resources.add(sts);
    return StsAssumeRoleCredentialsProvider.builder()
        .stsClient(sts)
        .refreshRequest(
            request ->
                request
                    .roleArn(role.clientAssumeRoleArn())
                    .roleSessionName(
                        requireNonNullElse(role.clientAssumeRoleSessionName(), "joist"))
                    .externalId(role.clientAssumeRoleExternalId())
                    .durationSeconds(role.clientAssumeRoleTimeoutSec()))
        .build();
  }
}
