package dev.joist.core.storage;

import dev.joist.core.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/**
 * A {@link Storage} that delegates to a local or a remote storage, depending on the scheme of a
 * file name. A name such as {@code s3://bucket/key} goes to a {@link RemoteStorage}, and a name
 * without a scheme is a local file.
 *
 * @param isAnonymous whether requests to a remote storage go without credentials
 */
public record Storages(LocalStorage local, boolean isAnonymous) implements Storage {
  /** The instance whose relative paths start in the working directory. */
  public static final Storages HERE = new Storages(LocalStorage.HERE);

  /**
   * Matches a scheme such as {@code s3://}. A scheme must have two or more characters, because a
   * single letter is a Windows drive.
   */
  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+)://");

  private static final String LOCAL = "file";

  /**
   * Holds the remote storages. The JVM initializes this class only when a name has a remote scheme,
   * so a local run loads none of them.
   */
  private static final class Remote {
    static final List<RemoteStorage> ALL =
        ServiceLoader.load(RemoteStorage.class, Storages.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }

  public Storages(LocalStorage local) {
    this(local, /* isAnonymous= */ false);
  }

  /**
   * Returns whether a name starts with a scheme such as {@code s3://}, and so cannot be used as a
   * {@link Path}.
   */
  public static boolean hasScheme(String name) {
    return name.contains("://") && SCHEME.matcher(name).lookingAt();
  }

  /** Returns whether a name has a scheme other than {@code file:}. */
  public static boolean isRemote(String name) {
    return hasScheme(name) && !name.startsWith(LOCAL + ":");
  }

  @Override
  public StoragePath path(String name) throws IOException {
    return hasScheme(name) ? locate(name) : local.path(name);
  }

  @Override
  public StoragePath path(Path path) {
    return local.path(path);
  }

  @Override
  public StoragePath locate(String location) throws IOException {
    if (!isRemote(location)) {
      return local.locate(location);
    }
    String scheme = location.substring(0, location.indexOf(':'));
    List<String> supported = new ArrayList<>(List.of("paths of this machine"));
    for (RemoteStorage storage : Remote.ALL) {
      if (storage.schemes().contains(scheme)) {
        return (isAnonymous ? storage.anonymous() : storage).path(location);
      }
      supported.add(storage.schemes().get(0) + "://");
    }
    // The message shows only the scheme, since a URL can hold a password or a signature.
    throw new StorageException(
        scheme
            + ":// is not supported; Joist takes "
            + Words.list(supported, "and")
            + (Remote.ALL.isEmpty() ? ", and with the module joist-s3 also s3://" : ""));
  }

  @Override
  public Optional<TableStore> forTable(StoreProperties properties) {
    return Remote.ALL.stream()
        .flatMap(storage -> storage.forTable(properties).stream())
        .findFirst();
  }
}
