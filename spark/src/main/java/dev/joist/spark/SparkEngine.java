package dev.joist.spark;

import dev.joist.cli.commands.Engine;
import dev.joist.cli.options.Setting;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.spark.internal.HadoopFinder;
import dev.joist.validator.Validator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/**
 * Does the command's work on Spark. The session starts only once the options are known to be good.
 */
record SparkEngine(Supplier<SparkSession> session) implements Engine {
  @Override
  public Result validate(Validator validator, Input input) {
    return new SparkJoist(session.get(), validator).validate(input);
  }

  @Override
  public Result convert(Validator validator, Input input, Target target) {
    SparkJoist.Output output =
        new SparkJoist.Output(
            address(target.output()),
            target.rejects().map(SparkEngine::address),
            target.codec(),
            target.overwrite());
    return new SparkJoist(session.get(), validator).convert(input, output);
  }

  @Override
  public void checkNotAmong(Input input, Path file) {
    if (Files.isRegularFile(file)) {
      HadoopFinder.checkNotAmong(
          input.resolve(
              choice ->
                  new HadoopFinder(session.get().sparkContext().hadoopConfiguration(), choice)),
          file.toAbsolutePath().toUri().toString());
    }
  }

  @Override
  public void checkNotRead(Input input, Setting file) {
    HadoopFinder.checkNotRead(
        session.get().sparkContext().hadoopConfiguration(), input, address(file));
  }

  private static String address(Setting setting) {
    return setting.text().contains(":/") ? setting.text() : setting.path().toString();
  }
}
