package dev.joist.iceberg.internal.files;

import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A data file that can be opened before its table has a location. Joist starts writing rows to a
 * draft file while it is still inferring the schema. But a REST catalog assigns a new table's
 * location only once the schema is known. In that case the draft goes to the temporary directory,
 * and the real file is created later.
 */
final class NewDataFile implements OutputFile {
  private final NewFiles files;
  private final boolean draftsInPlace;
  private String location = "";
  private @Nullable OutputFile file;

  NewDataFile(NewFiles files) throws IOException {
    this.files = files;
    draftsInPlace = files.hasLocation();
    if (draftsInPlace) {
      file();
    }
  }

  String location() {
    return location;
  }

  @Override
  public OutputStream stream() throws IOException {
    return file().stream();
  }

  @Override
  public void seal() throws IOException {
    file().seal();
  }

  @Override
  public void finish() throws IOException {
    file().finish();
  }

  @Override
  public ScratchFile draft() throws IOException {
    return draftsInPlace ? file().draft() : OutputFile.super.draft();
  }

  @Override
  public void finish(ScratchFile draft) throws IOException {
    if (draftsInPlace) {
      file().finish(draft);
    } else {
      OutputFile.super.finish(draft);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file);
  }

  private OutputFile file() throws IOException {
    if (file == null) {
      location = files.next(".parquet");
      file = files.io().path(location).newFile();
    }
    return file;
  }
}
