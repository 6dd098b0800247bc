package dev.joist.iceberg.testing;

import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.settings.LoaderSettings;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Injects a fault into a load or a compaction. Each storage call and SQL statement in {@code STEPS}
 * counts as one step, and one chosen step fails.
 */
public final class Faults implements AutoCloseable {
  public enum Kind {
    /** The call throws without taking effect. */
    FAILS,
    /** The call takes effect, and then throws. */
    REPLY_IS_LOST,
    /**
     * The call takes effect and throws, and every later step fails, as if the process were killed.
     */
    KILLED
  }

  private static final Set<String> STEPS =
      Set.of("newFile", "finish", "replaceWith", "delete", "executeUpdate", "executeQuery");
  private static final List<Class<?>> WATCHED =
      List.of(
          StoragePath.class, OutputFile.class, java.sql.Connection.class, PreparedStatement.class);

  private final String prefix = "jdbc:" + UUID.randomUUID() + ":";
  private final Driver driver;
  private final AtomicInteger steps = new AtomicInteger();
  private volatile int spoiled = -1;
  private volatile Kind kind = Kind.FAILS;
  private volatile Runnable beforeCommit = () -> {};

  public Faults() throws SQLException {
    driver =
        (Driver)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Driver.class},
                (self, method, arguments) ->
                    switch (method.getName()) {
                      case "connect" ->
                          arguments[0].toString().startsWith(prefix)
                              ? watch(
                                  DriverManager.getConnection(
                                      arguments[0].toString().substring(prefix.length())),
                                  java.sql.Connection.class)
                              : null;
                      case "acceptsURL" -> arguments[0].toString().startsWith(prefix);
                      default -> null;
                    });
    DriverManager.registerDriver(driver);
  }

  /**
   * Returns a loader whose calls to its storage, and to this JDBC catalog, pass through this
   * injector.
   */
  public Loader watch(Loader.Builder loader, String catalog) {
    Loader usual = loader.catalog(prefix + catalog).build();
    return LoaderSettings.of(usual)
        .loaderOn(new LocalEngine((Storage) watch(LocalStorage.HERE, Storage.class)));
  }

  /** Makes one step of the next run fail. Steps count from 0, and -1 means that none fails. */
  public void spoil(int step, Kind kind) {
    steps.set(0);
    spoiled = step;
    this.kind = kind;
  }

  /** Runs an action once, just before the catalog is next asked to commit. */
  public void beforeCommit(Runnable event) {
    beforeCommit =
        () -> {
          beforeCommit = () -> {};
          event.run();
        };
  }

  public boolean hasStruck() {
    return steps.get() > spoiled;
  }

  @Override
  public void close() throws SQLException {
    DriverManager.deregisterDriver(driver);
  }

  private Object watch(Object real, Class<?> type) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {type},
        (self, method, arguments) -> {
          if (method.getName().equals("equals")) {
            return self == arguments[0];
          }
          if (method.getName().equals("executeUpdate")) {
            beforeCommit.run();
          }
          int step =
              STEPS.contains(method.getName()) && spoiled >= 0 ? steps.getAndIncrement() : -2;
          Exception fault =
              method.getName().startsWith("execute")
                  ? new SQLException("a fault")
                  : new IOException("a fault");
          if ((step == spoiled && kind == Kind.FAILS) || (step > spoiled && kind == Kind.KILLED)) {
            throw fault;
          }
          Object result;
          try {
            result = method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
          if (step == spoiled) {
            if (result instanceof AutoCloseable open) {
              open.close();
            }
            throw fault;
          }
          return result != null && WATCHED.contains(method.getReturnType())
              ? watch(result, method.getReturnType())
              : result;
        });
  }
}
