package dev.joist.s3;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import dev.joist.shaded.org.apache.commons.io.function.IOBiConsumer;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Looks up the object or prefix at an S3 path, and lists the keys below it. */
record Listing(S3Path path) {
  /**
   * The suffix of the empty objects with which old Hadoop versions mark a folder. Other tools use a
   * key that ends in a slash.
   */
  private static final String FOLDER = "_$folder$";

  private static final int PAGE_KEYS = 1_000;

  Optional<PathInfo> stat() throws IOException {
    if (path.isPrefix()) {
      // A path that ends in a slash, or names a whole bucket, counts as a directory even if no key
      // starts with it. The request below only checks that the bucket exists and may be listed.
      page(path.prefix(), 1);
      return Optional.of(path.asDirectory());
    }
    Optional<PathInfo> object = Optional.empty();
    StorageException refusal = null;
    try {
      HeadObjectResponse head = head();
      object =
          Optional.of(
              path.asFile(Version.of(head.contentLength(), head.eTag()), head.lastModified()));
    } catch (NoSuchFileException absent) {
      // No object has this key, but the path may still be a prefix of other keys.
    } catch (StorageException e) {
      // If HEAD fails with status 400 or 403, fall back to listing. The path may be a readable
      // directory: a policy that grants access only below a prefix rejects HEAD on the prefix
      // itself. If the listing fails too, it gives a better error message, because a HEAD response
      // has no body to name the cause.
      refusal = e;
      if (!S3Errors.isOfRequest(e) || path.isOfS3Tables()) {
        throw e;
      }
    }
    if (path.isOfS3Tables()) {
      return object;
    }
    // Treat the path as a directory if there are keys below it, unless a non-empty object has
    // exactly this key. An empty object with this key is only a folder marker.
    if (object.filter(file -> file.size() > 0).isEmpty() && hasKeysBelow(object.isPresent())) {
      return Optional.of(path.asDirectory());
    }
    if (refusal != null && path.isInDirectoryBucket()) {
      throw refusal;
    }
    return refusal != null
        ? page(path.key(), 1).contents().stream()
            .filter(first -> first.key().equals(path.key()))
            .findFirst()
            .map(this::entry)
        : object;
  }

  private HeadObjectResponse head() throws IOException {
    return path.store()
        .call(
            "reach " + path,
            client -> client.headObject(request -> request.bucket(path.bucket()).key(path.key())));
  }

  /**
   * Passes the objects and folders below the path to {@code taker}, each with its relative name.
   * Only names that begin with {@code start} are listed. If {@code deep} is true, the contents of
   * all subfolders are listed too.
   */
  void forEach(String start, boolean deep, IOBiConsumer<String, PathInfo> taker)
      throws IOException {
    Set<String> folders = new HashSet<>();
    Set<String> tokens = new HashSet<>();
    // A directory bucket takes only prefixes that end in a slash.
    String prefix = path.prefix() + (path.isInDirectoryBucket() ? "" : start);
    for (String token = null; ; ) {
      ListObjectsV2Response page = page(prefix, deep ? null : "/", token, PAGE_KEYS);
      for (CommonPrefix folder : page.commonPrefixes()) {
        giveFolders(folder.prefix(), folders, taker);
      }
      for (S3Object object : page.contents()) {
        giveFolders(object.key(), folders, taker);
        if (!object.key().endsWith("/") && !(object.size() == 0 && object.key().endsWith(FOLDER))) {
          taker.accept(object.key().substring(path.prefix().length()), entry(object));
        }
      }
      // A page can be short, or empty, and yet not be the last.
      if (!page.isTruncated()) {
        return;
      }
      token = page.nextContinuationToken();
      if (token == null || !tokens.add(token)) {
        throw new StorageException(
            "cannot list " + path + ": the store's pages do not lead to an end");
      }
    }
  }

  private void giveFolders(String key, Set<String> given, IOBiConsumer<String, PathInfo> taker)
      throws IOException {
    int top = path.prefix().length();
    for (int slash = key.indexOf('/', top); slash >= 0; slash = key.indexOf('/', slash + 1)) {
      String folder = key.substring(top, slash);
      if (given.add(folder)) {
        taker.accept(folder, path.resolve(folder + "/").asDirectory());
      }
    }
  }

  /**
   * Returns whether any key lies below the path. If {@code mayBeRefused} is true and the store
   * denies the listing, returns false instead of throwing. A user can have permission to read an
   * object without permission to list.
   */
  private boolean hasKeysBelow(boolean mayBeRefused) throws IOException {
    try {
      ListObjectsV2Response page = page(path.prefix(), 1);
      return !page.contents().isEmpty() || page.isTruncated();
    } catch (StorageException e) {
      if (mayBeRefused && S3Errors.isOfRequest(e)) {
        return false;
      }
      throw e;
    }
  }

  private PathInfo entry(S3Object object) {
    return path.withKey(object.key())
        .asFile(Version.of(object.size(), object.eTag()), object.lastModified());
  }

  private ListObjectsV2Response page(String prefix, int keys) throws IOException {
    return page(prefix, null, null, keys);
  }

  private ListObjectsV2Response page(
      String prefix, @Nullable String delimiter, @Nullable String token, int keys)
      throws IOException {
    // XML cannot hold every character of a key, so ask for URL-encoded keys. The SDK decodes them.
    ListObjectsV2Request request =
        ListObjectsV2Request.builder()
            .bucket(path.bucket())
            .prefix(prefix)
            .delimiter(delimiter)
            .continuationToken(token)
            .maxKeys(keys)
            .encodingType(EncodingType.URL)
            .build();
    ListObjectsV2Response page =
        path.store().call("list " + path, client -> client.listObjectsV2(request));
    // Check that the response really is a listing of this prefix. The SDK parses any other XML with
    // status 200 as an empty last page.
    if (page.isTruncated() == null
        || !Stream.concat(
                page.contents().stream().map(S3Object::key),
                page.commonPrefixes().stream().map(CommonPrefix::prefix))
            .allMatch(key -> key.startsWith(prefix))) {
      throw new StorageException("cannot list " + path + ": the store's reply is no listing of it");
    }
    return page;
  }
}
