- id: joist
  name: joist validate
  description: Checks that JSON data has one type for each field, and meets its contract.
  entry: joist validate
  language: script
  files: (?i)\.(jsonl|ndjson)(\.(gz|zst|bz2))?$
  # The files are one data set, so one run must see them all.
  require_serial: true
