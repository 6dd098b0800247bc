package dev.joist.spark;

import dev.joist.cli.internal.commands.Engine;
import dev.joist.cli.internal.options.Setting;
import dev.joist.converter.Converter;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.spark.internal.HadoopStorage;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/**
 * Does the command's work on Spark. The session starts only once the options are known to be good.
 */
record SparkEngine(Supplier<SparkSession> session) implements Engine {
  @Override
  public Result validate(Converter converter, Input input) {
    return new SparkJoist(session.get(), converter).validate(input);
  }

  @Override
  public Result convert(Converter converter, Input input, Setting output) {
    return new SparkJoist(session.get(), converter).convert(input, address(output));
  }

  @Override
  public Result convert(Converter converter, Input input, OutputStream output) {
    throw new JoistException("Spark writes a directory; name one with -o");
  }

  @Override
  public Loader loader(Loader loader) {
    return SparkJoist.loader(session.get(), loader);
  }

  @Override
  public Storage storage(Input input) {
    return new HadoopStorage(session.get().sparkContext().hadoopConfiguration());
  }

  @Override
  public String address(Setting file) {
    return file.text().contains(":/") ? file.text() : file.path().toString();
  }

  @Override
  public String address(Path file) {
    return "file:" + file.toAbsolutePath().toUri().getPath();
  }
}
