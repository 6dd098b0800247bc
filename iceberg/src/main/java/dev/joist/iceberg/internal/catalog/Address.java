package dev.joist.iceberg.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.iceberg.util.EnvironmentUtil;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a table by its catalog, warehouse and name.
 *
 * @param catalog the URI of the catalog; null for the embedded SQLite catalog in the warehouse
 * @param warehouse a directory, or what a REST catalog calls a warehouse
 * @param table the table's name with its namespace, such as {@code shop.orders}
 */
public record Address(
    @Nullable String catalog,
    Map<String, String> properties,
    @Nullable String warehouse,
    String table) {
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)(pass|pwd|secret|token|credential|key|header)(?!.*(-enabled|-delegation)$)");

  /**
   * Matches a token that a server repeats, and that the user never gave: one from OAuth, or from
   * the AWS SDK. To a wrong signature, AWS replies with all the request's headers.
   */
  private static final Pattern REPEATED_TOKEN =
      Pattern.compile("(?i)(\\bBearer |x-amz-security-token[:=] ?)[\\w.~+/=%-]{8,}");

  /** Matches a secret in a URI, as in {@code //user:secret@host} or {@code ?password=secret}. */
  private static final Pattern SECRET_IN_URI =
      Pattern.compile(
          "(?i)//[^/:@]*:([^/]*)@|[?&;][^=&;]*(?:pass|pwd|secret|token|credential|key)[^=&;]*=([^&;]*)");

  public Address {
    if (catalog != null && !catalog.matches("(?s)(https?://|jdbc:).+")) {
      throw new JoistException(
          Option.CATALOG
              + " takes the URI of a REST catalog, which starts with https:// or http://, or one that starts with jdbc:");
    }
    if (warehouse == null ? catalog == null || catalog.startsWith("jdbc:") : warehouse.isEmpty()) {
      throw new JoistException(
          "name the directory of the tables with " + Option.WAREHOUSE.taking("DIRECTORY"));
    }
    // Each part of the table's name becomes a directory, so no part may be empty or contain a
    // slash.
    if (!table.matches("[^./\\\\\\p{Cc}]+(\\.[^./\\\\\\p{Cc}]+)*")) {
      throw new JoistException(
          Option.TABLE + " takes a name such as shop.orders, with no slash and no empty part");
    }
    table = table.contains(".") ? table : "default." + table;
  }

  /** Returns the catalog's name, under which a JDBC catalog stores its tables. */
  String catalogName() {
    return properties.getOrDefault("name", "joist");
  }

  public boolean isRest() {
    return catalog != null && catalog.startsWith("http");
  }

  /** Returns where the table is looked for, to follow its name in a message. */
  public String place() {
    return catalog == null ? " in " + warehouse : " in the catalog";
  }

  /**
   * Returns an error message with the catalog's passwords, tokens and keys replaced by {@code ***}.
   */
  public String withoutSecrets(String message) {
    List<String> secrets = new ArrayList<>();
    EnvironmentUtil.resolveAll(properties)
        .forEach(
            (key, value) -> {
              if (SECRET_KEY.matcher(key).find()) {
                // OAuth's credential is ID:SECRET, and a header is "Bearer TOKEN".
                secrets.addAll(List.of(value, value.replaceFirst("^[^: ]*[: ]", "")));
              }
            });
    SECRET_IN_URI
        .matcher(String.valueOf(catalog))
        .results()
        .forEach(found -> secrets.add(Objects.requireNonNullElse(found.group(1), found.group(2))));
    secrets.addAll(secrets.stream().map(secret -> URLEncoder.encode(secret, UTF_8)).toList());
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    for (String secret : secrets) {
      message = secret.isEmpty() ? message : message.replace(secret, "***");
    }
    return REPEATED_TOKEN.matcher(message).replaceAll("$1***");
  }

  @Override
  public String toString() {
    return table;
  }
}
