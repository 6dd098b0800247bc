package dev.joist.core;

/** The six kinds of JSON value. */
public enum Kind {
  NULL("null"),
  BOOLEAN("a boolean"),
  NUMBER("a number"),
  STRING("a string"),
  OBJECT("an object"),
  LIST("a list");

  private final String phrase;

  Kind(String phrase) {
    this.phrase = phrase;
  }

  /** Returns the words for this kind in a message, such as "a number". */
  public String phrase() {
    return phrase;
  }
}
