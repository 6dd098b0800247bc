package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.storage.RemoteStorage;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.StoreProperties;
import dev.joist.core.storage.TableStore;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The storage for names that start with {@code s3://}. */
public final class S3Storage implements RemoteStorage {
  /**
   * Splits a name into scheme, bucket and key. The key is taken literally: nothing is unescaped,
   * and {@code ..} and {@code //} have no special meaning.
   */
  private static final Pattern NAME = Pattern.compile("(?s)(\\w+)://([\\w.-]+)(?:/(.*))?");

  static final List<String> SCHEMES = List.of("s3", "s3a", "s3n");

  private final S3Requests signed = new S3Requests(Clients::standard, /* deletes= */ true);
  private final S3Requests unsigned = new S3Requests(Clients::anonymous, /* deletes= */ true);

  /**
   * Returns {@code s3}, and Hadoop's {@code s3a} and {@code s3n}, which occur in the metadata of
   * tables that Spark wrote.
   */
  @Override
  public List<String> schemes() {
    return SCHEMES;
  }

  @Override
  public Storage anonymous() {
    return name -> path(unsigned, name);
  }

  @Override
  public Optional<TableStore> forTable(StoreProperties properties) {
    return Optional.of(new S3TableStore(properties));
  }

  @Override
  public StoragePath path(String name) throws StorageException {
    return path(signed, name);
  }

  static StoragePath path(S3Requests store, String name) throws StorageException {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      // The error message does not repeat the name, which may hold a secret: some tools accept
      // s3://key:secret@bucket, and the user may have written that.
      throw new StorageException(
          "s3:// must be followed by a bucket's name, which has only letters, digits, dots and dashes");
    }
    return new S3Path(
        store, parts.group(1), parts.group(2), requireNonNullElse(parts.group(3), ""), null);
  }
}
