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
    # The key is a hash of the action's own sources. hashFiles reads only the caller's workspace.
    - id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find pom.xml ./*/pom.xml ./*/src/main -type f -exec shasum -a 256 {} + | LC_ALL=C sort | shasum -a 256)
        echo "key=joist-${hash%% *}" >>"$GITHUB_OUTPUT"
        echo "jars=$(pwd -P)/cli/target/launcher/lib" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.jars }}
    # The launcher builds Joist, unless the file "built" is newer than the sources.
    - shell: bash
      env:
        JOIST_IS_CACHED: ${{ steps.cache.outputs.cache-hit }}
      run: |
        if [ "$JOIST_IS_CACHED" = true ]; then touch "$GITHUB_ACTION_PATH/cli/target/launcher/built"; fi
        "$GITHUB_ACTION_PATH/joist" --version
    # The build is saved before the check, because a job that has failed would save nothing.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.jars }}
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
