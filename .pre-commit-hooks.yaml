- id: joist
  name: joist validate
  description: Checks the data sets of joist.yaml, or the JSON data named in args.
  entry: joist validate
  language: script
  # A data set is judged whole, and pre-commit would split a long list of files into several runs.
  pass_filenames: false
  # A contract, a recipe or a deleted file can change the verdict too.
  always_run: true

# The same check with the joist that is on the PATH, so that it needs neither Java nor Maven.
- id: joist-installed
  name: joist validate
  description: Checks the data sets of joist.yaml, or the JSON data named in args, with an installed Joist.
  entry: joist validate
  language: system
  pass_filenames: false
  always_run: true
