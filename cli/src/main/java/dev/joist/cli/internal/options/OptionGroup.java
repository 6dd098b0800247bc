package dev.joist.cli.internal.options;

/** The headings under which {@code --help} lists a command's options, in that order. */
enum OptionGroup {
  OUTPUT("Output"),
  INPUT("Input"),
  TYPES("Types"),
  CONTRACT("Contract"),
  DATA_SET("Rules about a data set"),
  RECIPES("Recipes"),
  KEYS("Keys and partitions"),
  TABLE("Table"),
  REPORTS("Reports"),
  GENERAL("General");

  private final String heading;

  OptionGroup(String heading) {
    this.heading = heading;
  }

  String heading() {
    return heading;
  }
}
