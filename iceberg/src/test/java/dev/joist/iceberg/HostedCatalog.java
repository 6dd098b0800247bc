package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.core.storage.Storages;
import dev.joist.core.storage.StoreProperties;
import dev.joist.core.storage.TableStore;
import dev.joist.iceberg.internal.catalog.Locations;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import dev.joist.s3.testing.Relay;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.util.JsonUtil;

/**
 * Iceberg's REST adapter, with its tables in S3Proxy. A subclass is a filter in front of the
 * adapter that acts as one real service does, by that service's documentation or source.
 */
class HostedCatalog implements AutoCloseable {
  final Bucket bucket;

  /**
   * The catalog behind the adapter. It reaches S3Proxy directly, past the rules of {@link
   * Bucket#RELAY}.
   */
  final JdbcCatalog tables;

  final Relay relay;
  private final TableStore store;
  private final RestServer server;

  HostedCatalog(Path directory, String bucketEnding) throws Exception {
    bucket = new Bucket(bucketEnding);
    store =
        Storages.HERE
            .forTable(
                new StoreProperties() {
                  @Override
                  public Map<String, String> latest() {
                    return Map.of("s3.endpoint", Bucket.STORE_URL);
                  }

                  @Override
                  public boolean areKeysHandedOut() {
                    return false;
                  }

                  @Override
                  public void renewKeys() {}
                })
            .orElseThrow();
    tables = new JdbcCatalog(properties -> new StorageIO(store), null, true);
    tables.initialize(
        "joist",
        Map.of(
            "uri",
            "jdbc:sqlite:" + directory.resolve("catalog.db"),
            "warehouse",
            bucket.uri("lake"),
            "jdbc.busy_timeout",
            "60000"));
    server = new RestServer(tables);
    relay = new Relay(server.port());
  }

  /**
   * Puts {@link #answer} in front of the adapter. A test's own rules for the relay must come first.
   */
  final Loader.Builder loader() {
    relay.always("", (request, unchanged) -> answer(request));
    return Loader.builder()
        .table(Lake.NAME.toString())
        .catalog(relay.url())
        .catalogProperty("rest.client.max-retries", "1");
  }

  Message answer(Message request) throws Exception {
    return adapter(request);
  }

  final Message adapter(Message request) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(request.headers());
    headers.put("Authorization", "Bearer " + RestServer.TOKEN);
    return relay.forward(new Message(request.line(), headers, request.body(), -1));
  }

  @Override
  public void close() throws IOException {
    try (relay;
        server;
        tables;
        store) {
      Bucket.RELAY.reset();
    }
  }

  static boolean isCreation(Message request) {
    return request.is("POST \\S*/tables ");
  }

  static ObjectNode json(Message message) throws IOException {
    return (ObjectNode)
        JsonUtil.mapper().readTree(message.body().length == 0 ? "{}" : message.text());
  }

  static Message refusal(int status, String type, String message) {
    ObjectNode reply = JsonUtil.mapper().createObjectNode();
    reply.putObject("error").put("code", status).put("type", type).put("message", message);
    return Message.reply(status, reply.toString());
  }

  /** The REST endpoints of AWS: signed requests, a prefix in every path, and no staged creation. */
  abstract static class OfAws extends HostedCatalog {
    private final String service;
    private final String prefix;

    OfAws(Path directory, String bucketEnding, String service, String prefix) throws Exception {
      super(directory, bucketEnding);
      this.service = service;
      this.prefix = prefix;
    }

    Loader.Builder signing() {
      return loader()
          .catalogProperty("rest.auth.type", "sigv4")
          .catalogProperty("rest.signing-name", service)
          .catalogProperty("rest.signing-region", "eu-north-1");
    }

    @Override
    Message answer(Message request) throws Exception {
      if (!SigV4.isValid(request, "eu-north-1", service)) {
        return Message.reply(
            403,
            "{\"message\":\"The signature does not match. The Canonical String should have been 'x-amz-security-token:"
                + request.headers().get("X-Amz-Security-Token")
                + "'\"}");
      }
      if (request.is("GET /v1/config")) {
        return Message.reply(
            200, "{\"defaults\":{\"prefix\":\"" + prefix + "\"},\"overrides\":{}}");
      }
      if (isCreation(request) && json(request).path("stage-create").asBoolean()) {
        return refusal(400, "BadRequestException", "Stage create is not supported");
      }
      return request.line().contains("/v1/" + prefix + "/")
          ? serve(request.withLine(request.line().replace("/" + prefix, "")))
          : refusal(400, "BadRequestException", "no such catalog");
    }

    Message serve(Message request) throws Exception {
      return adapter(request);
    }
  }

  /** Glue chooses no location for a table, even if its database has one. */
  static final class Glue extends OfAws {
    Glue(Path directory) throws Exception {
      super(directory, "", "glue", "catalogs/123456789012");
    }

    @Override
    Message serve(Message request) throws Exception {
      if (isCreation(request) && !json(request).hasNonNull("location")) {
        return refusal(
            400,
            "InvalidInputException",
            "Location information cannot be null while creating an iceberg table");
      }
      Message reply = adapter(request);
      // Iceberg's JDBC catalog makes up a location for a namespace that has none.
      return request.is("GET \\S*/namespaces/\\w+ ")
          ? reply.withText(
              reply.text().replaceAll("\"location\":\"[^\"]*/lake/\\w+\"", "\"owner\":\"me\""))
          : reply;
    }
  }

  /** S3 Tables keeps its tables in buckets of its own, which refuse listings and deletes. */
  static final class S3Tables extends OfAws {
    S3Tables(Path directory) throws Exception {
      super(
          directory,
          "--table-s3",
          "s3tables",
          "arn%3Aaws%3As3tables%3Aeu-north-1%3A123456789012%3Abucket%2Flake");
      Bucket.RELAY.always(
          "DELETE /\\S+--table-s3/[^?]+ |GET /\\S+--table-s3\\?",
          (request, store) -> Message.error(405, "MethodNotAllowed"));
    }
  }

  /**
   * Nessie picks each table's location, shows only its current snapshot, and expires none on
   * request.
   */
  static final class Nessie extends HostedCatalog {
    Nessie(Path directory) throws Exception {
      super(directory, "");
    }

    @Override
    Message answer(Message request) throws Exception {
      if (request.text().contains("remove-snapshots")) {
        return refusal(
            400,
            "IllegalArgumentException",
            "Nessie Catalog does not allow external snapshot management");
      }
      ObjectNode body = json(request);
      Message reply =
          adapter(
              isCreation(request)
                  ? request.withText(
                      body.put(
                              "location",
                              bucket.uri(
                                  "lake/" + body.get("name").asText() + "_" + UUID.randomUUID()))
                          .toString())
                  : request);
      ObjectNode answer = json(reply);
      if (answer.get("metadata") instanceof ObjectNode table) {
        JsonNode current = table.path("current-snapshot-id");
        for (String list : List.of("snapshots", "snapshot-log")) {
          table
              .withArray(list)
              .removeIf(entry -> entry.get("snapshot-id").asLong() != current.asLong());
        }
        table
            .withArray("snapshots")
            .forEach(snapshot -> ((ObjectNode) snapshot).remove("parent-snapshot-id"));
        table.putArray("metadata-log");
        table.withObject("properties").put("gc.enabled", "false");
        answer
            .withObject("config")
            .put("io-impl", "org.apache.iceberg.aws.s3.S3FileIO")
            .put("s3.remote-signing-enabled", "false")
            .put("s3.endpoint", Bucket.RELAY.url())
            .put("s3.path-style-access", "true")
            .put("client.region", "eu-north-1");
      }
      return reply.body().length == 0 ? reply : reply.withText(answer.toString());
    }
  }

  /**
   * A catalog that hands out short-lived keys, each good for one table's location. The store takes
   * no others.
   */
  abstract static class Vending extends HostedCatalog {
    private record Grant(String prefix, Instant expiry) {}

    final Map<String, Grant> grants = new ConcurrentHashMap<>();
    final AtomicInteger refusedByStore = new AtomicInteger();
    volatile Duration life = Duration.ofHours(1);
    private final Map<String, String> locations = new ConcurrentHashMap<>();

    Vending(Path directory) throws Exception {
      super(directory, "");
    }

    /**
     * Makes the store check each request's keys. A test's own rules for the store must come first.
     */
    Loader.Builder signingIn() {
      Bucket.RELAY.always(
          "",
          (request, store) ->
              mayReach(request) ? store.call() : Message.error(403, "AccessDenied"));
      return loader()
          .catalogProperty("credential", "joist:hunter2")
          .catalogProperty("oauth2-server-uri", relay.url() + "/token");
    }

    /** Adds keys to the reply that has a table. */
    abstract void vend(Message request, ObjectNode reply, String location);

    abstract boolean renewsKeysOfStagedTables();

    @Override
    Message answer(Message request) throws Exception {
      if (request.is("POST /token")) {
        return request.text().contains("hunter2")
            ? Message.reply(
                200,
                "{\"access_token\":\""
                    + RestServer.TOKEN
                    + "\",\"token_type\":\"bearer\",\"expires_in\":3600}")
            : Message.reply(401, "{\"error\":\"invalid_client\"}");
      }
      if (!("Bearer " + RestServer.TOKEN).equals(request.headers().get("Authorization"))) {
        return refusal(401, "NotAuthorizedException", "no token");
      }
      if (request.is("GET \\S*/credentials")) {
        String name = request.line().replaceAll(".*/tables/|/credentials.*", "");
        if (!renewsKeysOfStagedTables() && !tables.tableExists(TableIdentifier.of("shop", name))) {
          return refusal(404, "NoSuchTableException", "no such table");
        }
        ObjectNode reply = JsonUtil.mapper().createObjectNode();
        addCredential(reply, locations.get(name));
        return Message.reply(200, reply.toString());
      }
      Message reply = adapter(request);
      ObjectNode answer = json(reply);
      if (!answer.has("metadata") || !(isCreation(request) || request.is("GET"))) {
        return reply;
      }
      String location = answer.get("metadata").get("location").asText();
      locations.put(Locations.fileName(location), location);
      vend(request, answer, location);
      return reply.withText(answer.toString());
    }

    /** Adds an entry of {@code storage-credentials}, and returns its properties. */
    ObjectNode addCredential(ObjectNode reply, String location) {
      String token = "session-" + UUID.randomUUID();
      Instant expiry = Instant.now().plus(life);
      grants.put(token, new Grant(location.substring("s3:/".length()) + "/", expiry));
      return reply
          .putArray("storage-credentials")
          .addObject()
          .put("prefix", location)
          .putObject("config")
          .put("s3.access-key-id", Bucket.ACCESS_KEY)
          .put("s3.secret-access-key", Bucket.SECRET)
          .put("s3.session-token", token)
          .put("s3.session-token-expires-at-ms", Long.toString(expiry.toEpochMilli()));
    }

    static String refreshEndpoint(String location) {
      return "v1/namespaces/shop/tables/" + Locations.fileName(location) + "/credentials";
    }

    private boolean mayReach(Message request) {
      Grant grant = grants.get(request.headers().getOrDefault("X-Amz-Security-Token", ""));
      String target =
          URLDecoder.decode(request.line().split(" ", -1)[1], UTF_8)
              .replaceFirst("\\?.*prefix=([^&]*).*", "/$1");
      boolean may =
          grant != null
              && Instant.now().isBefore(grant.expiry)
              && target.startsWith(grant.prefix)
              && request.headers().get("Authorization").contains("/eu-north-1/");
      refusedByStore.addAndGet(may ? 0 : 1);
      return may;
    }
  }

  /** Polaris hands out keys only if it is asked, and refuses to be asked if it has none. */
  static final class Polaris extends Vending {
    volatile boolean hasSts = true;

    Polaris(Path directory) throws Exception {
      super(directory);
    }

    @Override
    Message answer(Message request) throws Exception {
      return !hasSts
              && asks(request)
              && (isCreation(request)
                  || (request.is("GET \\S*/tables/") && !adapter(request).is("HTTP/1.1 404")))
          ? refusal(
              400,
              "IllegalArgumentException",
              "Credential vending was requested for table shop.orders, but no credentials are available")
          : super.answer(request);
    }

    @Override
    void vend(Message request, ObjectNode reply, String location) {
      ObjectNode config = reply.withObject("config").put("client.region", "eu-north-1");
      if (asks(request)) {
        config.setAll(addCredential(reply, location));
        config.put("client.refresh-credentials-endpoint", refreshEndpoint(location));
      }
    }

    @Override
    boolean renewsKeysOfStagedTables() {
      return false;
    }

    private static boolean asks(Message request) {
      return "vended-credentials".equals(request.headers().get("X-Iceberg-Access-Delegation"));
    }
  }

  /**
   * Lakekeeper hands out keys unasked. It gives their expiry only in {@code storage-credentials}.
   */
  static final class Lakekeeper extends Vending {
    Lakekeeper(Path directory) throws Exception {
      super(directory);
    }

    @Override
    void vend(Message request, ObjectNode reply, String location) {
      ObjectNode keys =
          addCredential(reply, location)
              .put("s3.region", "eu-north-1")
              .put("s3.endpoint", Bucket.RELAY.url() + "/")
              .put("s3.path-style-access", "true");
      reply
          .withObject("config")
          .put("region", "eu-north-1")
          .<ObjectNode>setAll(keys)
          .remove("s3.session-token-expires-at-ms");
      keys.put("client.refresh-credentials-endpoint", refreshEndpoint(location));
    }

    @Override
    boolean renewsKeysOfStagedTables() {
      return true;
    }
  }
}
