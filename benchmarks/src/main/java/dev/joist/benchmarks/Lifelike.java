package dev.joist.benchmarks;

import static dev.joist.benchmarks.Workload.NULL;
import static dev.joist.benchmarks.Workload.object;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates records like those that real services export, with many nulls, optional keys and text
 * in many scripts.
 */
final class Lifelike {
  private static final List<String> FLAGS =
      List.of("anonymous", "minor", "created", "robot", "unpatrolled");
  private static final List<String> PLACE =
      List.of("city", "region", "regionCode", "country", "countryCode");
  private static final int SETTINGS = 36;

  private Lifelike() {}

  static Map<String, Object> edit(Vocabulary v, long number) {
    int script = v.chance(0.6) ? 0 : v.below(Vocabulary.SCRIPTS);
    Map<String, Object> edit =
        object(
            "time",
            v.time(number),
            "channel",
            "#" + v.word(7 * script + v.below(7)) + ".wiki",
            "comment",
            v.text(script, 0, 14));
    boolean located = v.chance(0.1);
    int place = v.below(200);
    PLACE.forEach(key -> edit.put(key, located ? v.word(place + key.length()) : NULL));
    FLAGS.forEach(key -> edit.put(key, v.chance(0.2)));
    int delta = v.below(v.chance(0.8) ? 100 : 5_000) - 30;
    edit.putAll(
        object(
            "metro",
            located && v.chance(0.2) ? 500 + place : NULL,
            "namespace",
            v.chance(0.8) ? "Main" : v.word(v.below(20)),
            "page",
            v.text(script, 1, 4),
            "user",
            v.word(v.below(5_000)),
            "delta",
            delta,
            "added",
            Math.max(delta, 0),
            "deleted",
            Math.max(-delta, 0)));
    return edit;
  }

  static Map<String, Object> post(Vocabulary v, long number) {
    Map<String, Object> post = message(v, number);
    if (v.chance(0.6)) {
      post.put("repost_of", message(v, v.below(20_000)));
    }
    if (v.chance(0.1)) {
      post.put("quote_of", message(v, v.below(20_000)));
    }
    post.put("lang", v.word(v.below(8)));
    return post;
  }

  private static Map<String, Object> message(Vocabulary v, long number) {
    long id = 500_000_000_000_000_000L + number * 7_919;
    boolean reply = v.chance(0.1);
    Map<String, Object> message =
        object(
            "created_at",
            v.time(number),
            "id",
            id,
            "id_str",
            Long.toString(id),
            "text",
            v.text(v.below(Vocabulary.SCRIPTS), 3, 25),
            "source",
            "<a href=\"https://example.org/" + v.word(v.below(12)) + "\" rel=\"nofollow\">app</a>",
            "reply_to",
            reply ? id - v.below(1_000_000) : NULL,
            "reply_to_name",
            reply ? v.word(v.below(5_000)) : NULL,
            "user",
            user(v, v.below(3_000)),
            "geo",
            NULL,
            "place",
            NULL,
            "reposts",
            v.below(300),
            "entities",
            object(
                "tags",
                v.several(0, 2, () -> span(v)),
                "symbols",
                List.of(),
                "mentions",
                v.several(0, 2, () -> span(v))));
    if (v.chance(0.2)) {
      message.put("sensitive", v.chance(0.1));
    }
    if (v.chance(0.1)) {
      message.put(
          "media",
          v.several(
              1, 2, () -> object("url", "https://example.org/m/" + v.hex(8), "span", span(v))));
    }
    return message;
  }

  /** Returns a user's profile, which is always the same for the same {@code id}. */
  private static Map<String, Object> user(Vocabulary v, int id) {
    int script = id % Vocabulary.SCRIPTS;
    Map<String, Object> user =
        object(
            "id",
            id,
            "name",
            v.word(script, id),
            "description",
            IntStream.range(0, id % 20)
                .mapToObj(i -> v.word(script, id * i))
                .collect(Collectors.joining(" ")),
            "followers",
            id * 37 % 5_000);
    for (int i = 0; i < SETTINGS; i++) {
      String key = "profile_" + v.word(i + 1) + "_" + i;
      int choice = (id * 31 + i) % 7;
      switch (i % 6) {
        case 0 -> user.put(key, "https://example.org/images/" + id + "/" + v.word(id + i) + ".png");
        case 1 -> user.put(key, "C0DE" + choice + "D");
        case 2 -> user.put(key, choice == 0 ? v.word(id) : NULL);
        case 3 -> user.compute(key, (same, absent) -> choice < 5 ? id * choice : null);
        default -> user.put(key, choice < 2);
      }
    }
    return user;
  }

  private static Map<String, Object> span(Vocabulary v) {
    return object("text", v.word(v.below(500)), "indices", List.of(v.below(70), 70 + v.below(70)));
  }
}
