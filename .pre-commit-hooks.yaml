- id: joist
  name: joist validate
  description: Checks the data sets of joist.yaml, or the JSON data named in args.
  entry: joist validate
  language: script
  # A data set is judged whole, and pre-commit would split a long list of files into several runs.
  pass_filenames: false
  # A contract, a recipe or a deleted file can change the verdict too.
  always_run: true
