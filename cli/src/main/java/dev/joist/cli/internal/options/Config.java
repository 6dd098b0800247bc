package dev.joist.cli.internal.options;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a {@code joist.yaml} says.
 *
 * @param options the options at the top of the file
 * @param dataSets in the order of the file
 */
record Config(Defaults options, Map<String, NamedInput> dataSets) {
  static final Config EMPTY = new Config(new Defaults(Map.of(), Set.of()), Map.of());

  /**
   * @param given the values of each option; an on/off option that is true has none
   * @param off the on/off options that are false
   */
  record Defaults(Map<Flag, List<Setting>> given, Set<Flag> off) {
    /** Returns these options, and those of {@code defaults} that these leave open. */
    Defaults over(Defaults defaults) {
      Map<Flag, List<Setting>> all = new EnumMap<>(Flag.class);
      all.putAll(defaults.given);
      all.keySet().removeAll(off);
      all.keySet().removeAll(overruledBy(given.keySet()));
      all.putAll(given);
      return new Defaults(all, off);
    }
  }

  record NamedInput(List<Setting> input, Defaults options) {}

  /**
   * Returns the defaults that no longer hold once some options are given. The two sorts of key rule
   * each other out, and so do {@code no-recipe} and the recipes.
   */
  static Set<Flag> overruledBy(Set<Flag> given) {
    Set<Flag> overruled = EnumSet.noneOf(Flag.class);
    for (List<Flag> rivals :
        List.of(
            List.of(Flag.NO_RECIPE, Flag.RECIPE),
            List.of(Flag.NO_RECIPE, Flag.STEP),
            List.of(Flag.PRIMARY_KEY, Flag.PARENT_KEY))) {
      if (!Collections.disjoint(rivals, given)) {
        overruled.addAll(rivals);
      }
    }
    overruled.removeAll(given);
    return overruled;
  }
}
