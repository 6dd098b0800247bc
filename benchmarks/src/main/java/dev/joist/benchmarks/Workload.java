package dev.joist.benchmarks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The kinds of record that the benchmarks generate. */
enum Workload {
  /** Lists of objects that hold lists of short strings, with emoji and escapes. */
  ORDERS,
  /** Flat records of timestamps, numbers and some nulls. */
  LOGS,
  /** About 60 columns, four levels deep, with optional parts and long text. */
  EVENTS,
  /** Flat, mostly null, and with text in many scripts, like a wiki's edits. */
  EDITS,
  /** Hundreds of columns, with optional keys and escapes, like social media's posts. */
  POSTS;

  /** The workloads that are written without spaces, and pass Joist's strict validation profile. */
  static final List<Workload> TIDY = List.of(ORDERS, LOGS, EVENTS);

  /**
   * The workloads that imitate real exports. They have a space after each colon and comma, and pass
   * only with Joist's lenient validation profile.
   */
  static final List<Workload> LIFELIKE = List.of(EDITS, POSTS);

  /** Stands for JSON's null. */
  static final Object NULL = Optional.empty();

  private static final List<String> PIZZAS =
      List.of("Napoli", "Capricciosa", "Romana", "Ortolana", "Bufalina");
  private static final List<String> TOPPINGS =
      List.of(
          "🍄 porcini",
          "🌶 chili",
          "🧀 ricotta",
          "🍍 ananas",
          "🥦 broccoli",
          "🦐 prawn",
          "🌽 corn",
          "thyme");

  Map<String, Object> record(Vocabulary v, long number) {
    return switch (this) {
      case ORDERS -> order(v, number);
      case LOGS -> log(v, number);
      case EVENTS -> event(v, number);
      case EDITS -> Lifelike.edit(v, number);
      case POSTS -> Lifelike.post(v, number);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Object> order(Vocabulary v, long number) {
    return object(
        "id", number,
        "shop", v.word(v.below(12)) + " Pizza",
        "name", v.text(2, 2),
        "phoneNumber", "555-" + (100 + v.below(900)) + "-" + (1_000 + v.below(9_000)),
        "address",
            v.below(9_999) + " " + v.text(2, 3) + "\n" + v.text(1, 1) + " " + v.below(100_000),
        "pizzas",
            v.several(
                1,
                8,
                () ->
                    object(
                        "pizzaName",
                        v.oneOf(PIZZAS),
                        "additionalToppings",
                        v.several(0, 5, () -> v.oneOf(TOPPINGS)))),
        "timestamp", 1_770_000_000_000L + number * 377);
  }

  private static Map<String, Object> log(Vocabulary v, long number) {
    return object(
        "ts",
        v.time(number),
        "level",
        v.chance(0.9) ? "INFO" : v.chance(0.8) ? "WARN" : "ERROR",
        "host",
        "web-" + (10 + v.below(40)),
        "method",
        v.chance(0.6) ? "GET" : v.oneOf(List.of("POST", "PUT")),
        "path",
        "/api/" + v.word(v.below(60)) + "/" + v.below(100_000),
        "status",
        v.chance(0.5) ? 200 : 300 + 100 * v.below(3),
        "bytes",
        v.below(200_000),
        "latency_ms",
        Math.round(-50_000 * Math.log1p(-v.fraction())) / 1_000.0,
        "user_id",
        v.chance(0.7) ? v.below(1_000_000_000) : NULL,
        "cached",
        v.chance(0.3),
        "trace",
        v.hex(16),
        "message",
        v.text(3, 9));
  }

  private static Map<String, Object> event(Vocabulary v, long number) {
    String kind = v.oneOf(List.of("Push", "Push", "Issue", "Comment", "Watch"));
    int repo = v.below(20_000);
    Map<String, Object> event =
        object(
            "id", Long.toString(50_000_000_000L + number),
            "type", kind + "Event",
            "actor", account(v),
            "repo",
                object(
                    "id",
                    repo,
                    "name",
                    v.word(repo) + "/r" + repo,
                    "url",
                    "https://example.org/repos/" + repo),
            "payload", payload(v, kind, number),
            "public", true,
            "created_at", v.time(number));
    if (v.chance(0.3)) {
      event.put("org", account(v));
    }
    return event;
  }

  private static Map<String, Object> payload(Vocabulary v, String kind, long number) {
    Map<String, Object> payload = object("action", v.oneOf(List.of("opened", "closed", "created")));
    if (kind.equals("Push")) {
      List<Map<String, Object>> commits = v.several(1, 4, () -> commit(v));
      payload.putAll(
          object(
              "ref",
              "refs/heads/main",
              "head",
              v.hex(20),
              "size",
              commits.size(),
              "commits",
              commits));
    }
    if (kind.equals("Issue") || kind.equals("Comment")) {
      payload.put("issue", issue(v, number));
    }
    if (kind.equals("Comment")) {
      payload.put(
          "comment",
          object(
              "id", 7L * v.below(Integer.MAX_VALUE), "user", account(v), "body", v.text(5, 100)));
    }
    return payload;
  }

  private static Map<String, Object> commit(Vocabulary v) {
    return object(
        "sha", v.hex(20),
        "author", object("name", v.text(2, 2), "email", v.below(9_999) + "@example.org"),
        "message", v.text(3, 30),
        "distinct", v.chance(0.9));
  }

  private static Map<String, Object> issue(Vocabulary v, long number) {
    return object(
        "number", v.below(5_000),
        "title", v.text(3, 10),
        "user", account(v),
        "assignee", v.chance(0.4) ? account(v) : NULL,
        "labels", v.several(0, 3, () -> object("name", v.word(v.below(30)), "color", v.hex(3))),
        "state", v.chance(0.5) ? "open" : "closed",
        "score", v.fraction(),
        "closed_at", v.chance(0.5) ? v.time(number) : NULL,
        "reactions",
            object(
                "up",
                v.below(4),
                "down",
                v.below(4),
                "laugh",
                v.below(4),
                "heart",
                v.below(4),
                "eyes",
                v.below(4)),
        "body", v.text(10, 150));
  }

  private static Map<String, Object> account(Vocabulary v) {
    int id = v.below(50_000);
    return object(
        "id", id,
        "login", v.word(id) + id,
        "url", "https://example.org/users/" + id,
        "avatar_url", "https://example.org/avatars/" + id + "?v=4",
        "site_admin", id % 100 == 0);
  }

  static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }
}
