package dev.joist.core.storage;

import java.util.List;

/**
 * A storage whose names start with a scheme. Its module offers it through {@code ServiceLoader}.
 */
public interface RemoteStorage extends Storage {
  /** Returns the schemes that it answers to, the usual one first. */
  List<String> schemes();
}
