package dev.joist.s3;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * Adds a table's encryption, access control list, storage class and tags to the requests for its
 * objects.
 */
final class ObjectSettings implements ExecutionInterceptor {
  private static final String AES_256 = "AES256";

  private final S3FileIOProperties properties;
  private final @Nullable ServerSideEncryption encryption;
  private final @Nullable String kmsKey;

  // With the type "custom", the store keeps no key, so every request for an object must bring it.
  private final @Nullable String ownAlgorithm;
  private final @Nullable String ownKey;
  private final @Nullable String ownKeyMd5;

  ObjectSettings(S3FileIOProperties properties) {
    this.properties = properties;
    String type = properties.sseType().toLowerCase(Locale.ROOT);
    encryption =
        switch (type) {
          case S3FileIOProperties.SSE_TYPE_NONE, S3FileIOProperties.SSE_TYPE_CUSTOM -> null;
          case S3FileIOProperties.SSE_TYPE_S3 -> ServerSideEncryption.AES256;
          case S3FileIOProperties.SSE_TYPE_KMS -> ServerSideEncryption.AWS_KMS;
          case S3FileIOProperties.DSSE_TYPE_KMS -> ServerSideEncryption.AWS_KMS_DSSE;
          default ->
              throw new IllegalArgumentException(
                  S3FileIOProperties.SSE_TYPE + " takes none, s3, kms, dsse-kms or custom");
        };
    boolean isCustom = type.equals(S3FileIOProperties.SSE_TYPE_CUSTOM);
    boolean isKms = type.endsWith(S3FileIOProperties.SSE_TYPE_KMS);
    if (properties.sseKey() != null && !isCustom && !isKms) {
      throw new IllegalArgumentException(
          S3FileIOProperties.SSE_KEY
              + " needs "
              + S3FileIOProperties.SSE_TYPE
              + " kms, dsse-kms or custom");
    }
    kmsKey = isKms ? properties.sseKey() : null;
    ownAlgorithm = isCustom ? AES_256 : null;
    ownKey = isCustom ? properties.sseKey() : null;
    ownKeyMd5 = isCustom ? properties.sseMd5() : null;
  }

  @Override
  public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
    SdkRequest request = context.request();
    if (request instanceof PutObjectRequest put) {
      return put.toBuilder()
          .serverSideEncryption(encryption)
          .ssekmsKeyId(kmsKey)
          .sseCustomerAlgorithm(ownAlgorithm)
          .sseCustomerKey(ownKey)
          .sseCustomerKeyMD5(ownKeyMd5)
          .acl(properties.acl())
          .storageClass(properties.writeStorageClass())
          .tagging(tags())
          .build();
    }
    if (request instanceof CreateMultipartUploadRequest create) {
      return create.toBuilder()
          .serverSideEncryption(encryption)
          .ssekmsKeyId(kmsKey)
          .sseCustomerAlgorithm(ownAlgorithm)
          .sseCustomerKey(ownKey)
          .sseCustomerKeyMD5(ownKeyMd5)
          .acl(properties.acl())
          .storageClass(properties.writeStorageClass())
          .tagging(tags())
          .build();
    }
    if (request instanceof UploadPartRequest part) {
      return part.toBuilder()
          .sseCustomerAlgorithm(ownAlgorithm)
          .sseCustomerKey(ownKey)
          .sseCustomerKeyMD5(ownKeyMd5)
          .build();
    }
    if (request instanceof GetObjectRequest get) {
      return get.toBuilder()
          .sseCustomerAlgorithm(ownAlgorithm)
          .sseCustomerKey(ownKey)
          .sseCustomerKeyMD5(ownKeyMd5)
          .build();
    }
    if (request instanceof HeadObjectRequest head) {
      return head.toBuilder()
          .sseCustomerAlgorithm(ownAlgorithm)
          .sseCustomerKey(ownKey)
          .sseCustomerKeyMD5(ownKeyMd5)
          .build();
    }
    return request;
  }

  private @Nullable String tags() {
    return properties.writeTags().isEmpty()
        ? null
        : properties.writeTags().stream()
            .map(
                tag ->
                    SdkHttpUtils.urlEncode(tag.key()) + "=" + SdkHttpUtils.urlEncode(tag.value()))
            .sorted()
            .collect(joining("&"));
  }
}
