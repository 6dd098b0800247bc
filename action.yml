name: Joist
description: Checks every record of JSON data, and annotates what would stand in the way of Parquet.

inputs:
  input:
    description: Files, directories or globs, one a line. Without any, the data sets of joist.yaml are checked.
    default: ''
  schema:
    description: The contract to check against.
    default: ''
  options:
    description: More arguments for joist validate, one a line, such as --profile=drill.
    default: ''

runs:
  using: composite
  steps:
    - uses: actions/setup-java@v4
      with:
        distribution: temurin
        java-version: '17'
    # The inputs arrive as variables, so nothing in them is run as a command.
    - shell: bash
      env:
        JOIST_INPUT: ${{ inputs.input }}
        JOIST_SCHEMA: ${{ inputs.schema }}
        JOIST_OPTIONS: ${{ inputs.options }}
      run: |
        arguments=(--report github)
        if [ -n "$JOIST_SCHEMA" ]; then arguments+=("--schema=$JOIST_SCHEMA"); fi
        while IFS= read -r line; do
          if [ -n "$line" ]; then arguments+=("$line"); fi
        done <<<"$JOIST_OPTIONS"$'\n--\n'"$JOIST_INPUT"
        "$GITHUB_ACTION_PATH/joist" validate "${arguments[@]}"
