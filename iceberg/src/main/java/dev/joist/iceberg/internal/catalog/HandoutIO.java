package dev.joist.iceberg.internal.catalog;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;

/**
 * The {@link FileIO} that Iceberg's REST client gets for a table. It passes on the credentials that
 * come with the table.
 */
record HandoutIO(TableStorage storage, Map<String, String> properties)
    implements FileIO, SupportsStorageCredentials {
  HandoutIO {
    storage.handOut(properties, List.of());
  }

  @Override
  public void setCredentials(List<StorageCredential> credentials) {
    storage.handOut(properties, credentials);
  }

  @Override
  public List<StorageCredential> credentials() {
    return List.of();
  }

  @Override
  public InputFile newInputFile(String location) {
    return files().newInputFile(location);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return files().newInputFile(location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return files().newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    files().deleteFile(location);
  }

  private StorageIO files() {
    return new StorageIO(storage);
  }
}
