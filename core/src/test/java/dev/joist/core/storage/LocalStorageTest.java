package dev.joist.core.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.core.testing.StorageContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest extends StorageContract {
  @TempDir Path directory;

  @Override
  protected Storage storage() {
    return Storages.HERE;
  }

  @Override
  protected String name(String relative) {
    return directory + "/" + relative;
  }

  @Test
  void aSchemeWithoutItsModuleIsRefusedWithoutEchoingTheUrl() {
    assertEquals(
        "s3:// is not supported; Joist takes paths of this machine, and with the module joist-s3 also s3://",
        assertThrows(StorageException.class, () -> storage().path("s3://me:secret@b/k"))
            .getMessage());
  }
}
