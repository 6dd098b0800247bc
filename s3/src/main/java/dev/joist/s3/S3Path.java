package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.function.IOBiConsumer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The path of an S3 object, or of a prefix that acts as a directory.
 *
 * @param key the object's key; it ends in a slash if the path can only be a prefix
 * @param version the size and ETag that the object had when it was listed or looked up. A read
 *     through this path fails if they have changed. Null if the path did not come from a listing or
 *     a lookup.
 */
record S3Path(S3Requests store, String scheme, String bucket, String key, @Nullable Version version)
    implements StoragePath {
  @Override
  public String fileName() {
    return name().substring(name().lastIndexOf('/') + 1);
  }

  @Override
  public S3Path resolve(String relative) {
    return withKey(prefix() + relative);
  }

  @Override
  public S3Path parent() {
    return withKey(name().substring(0, name().lastIndexOf('/') + 1));
  }

  @Override
  public String identity() {
    return "s3" + location().substring(scheme.length());
  }

  @Override
  public String location() {
    return scheme + "://" + bucket + (key.isEmpty() ? "" : "/" + name());
  }

  @Override
  public boolean hasRealDirectories() {
    return false;
  }

  @Override
  public boolean hasHighLatency() {
    return true;
  }

  @Override
  public boolean readsListedVersion() {
    return true;
  }

  @Override
  public boolean isManaged() {
    return isOfS3Tables() || !store.deletes();
  }

  @Override
  public Optional<PathInfo> stat() throws IOException {
    return new Listing(this).stat();
  }

  @Override
  public List<PathInfo> list() throws IOException {
    List<PathInfo> entries = new ArrayList<>();
    list("", /* deep= */ false, (name, entry) -> entries.add(entry));
    return entries;
  }

  @Override
  public boolean list(String start, boolean deep, IOBiConsumer<String, PathInfo> taker)
      throws IOException {
    new Listing(this).forEach(start, deep, taker);
    return deep;
  }

  @Override
  public InputStream open(long offset) throws IOException {
    return Download.from(this, offset);
  }

  @Override
  public InputStream fetch(long start, long end) throws IOException {
    return version == null
        ? Download.from(this, start, end)
        : Download.of(this, version, start, end);
  }

  @Override
  public Output create(boolean overwrite) {
    return new ObjectOutput(this, overwrite);
  }

  @Override
  public OutputFile newFile() {
    return ObjectFile.visibleOnFinish(new Upload(this, /* overwrite= */ true));
  }

  @Override
  public void delete() throws IOException {
    if (isManaged()) {
      return;
    }
    try {
      store.cleanUp(
          "delete " + this,
          client ->
              client.deleteObject(
                  request ->
                      request.bucket(bucket).key(key).overrideConfiguration(S3Requests.BRIEFLY)));
    } catch (NoSuchFileException absent) {
      // Some S3-compatible stores report an error if the object is missing. Ignore it, because S3
      // itself treats deleting a missing object as a success.
    }
  }

  @Override
  public String toString() {
    return location();
  }

  /**
   * Returns the prefix of the keys below this path: the key with a trailing slash, or an empty
   * string for the whole bucket.
   */
  String prefix() {
    return isPrefix() ? key : key + "/";
  }

  boolean isPrefix() {
    return key.isEmpty() || key.endsWith("/");
  }

  /**
   * Returns whether this is in a directory bucket (S3 Express One Zone), or an access point of one.
   * AWS reserves these endings.
   */
  boolean isInDirectoryBucket() {
    return bucket.endsWith("--x-s3") || bucket.endsWith("--xa-s3");
  }

  /**
   * Returns whether this is the location of a table in S3 Tables, which can be neither listed nor
   * deleted from.
   */
  boolean isOfS3Tables() {
    return bucket.endsWith("--table-s3");
  }

  S3Path withKey(String other) {
    return new S3Path(store, scheme, bucket, other, null);
  }

  PathInfo asFile(Version seen, @Nullable Instant modified) {
    return new PathInfo(
        new S3Path(store, scheme, bucket, key, seen),
        PathInfo.Type.FILE,
        seen.size(),
        seen.etag(),
        requireNonNullElse(modified, Instant.EPOCH),
        /* link= */ false);
  }

  PathInfo asDirectory() {
    return new PathInfo(
        withKey(prefix()), PathInfo.Type.DIRECTORY, 0, "", Instant.EPOCH, /* link= */ false);
  }

  private String name() {
    return key.endsWith("/") ? key.substring(0, key.length() - 1) : key;
  }
}
