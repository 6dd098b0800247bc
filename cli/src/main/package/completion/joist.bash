# Completion for bash, and for zsh after bashcompinit. Where it has no word, the shell offers files.
_joist() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} list
  # Bash splits --format=json into three words.
  if [ "$word" = = ]; then word=; elif [ "$before" = = ]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [ "$command" = table ] && [ "$COMP_CWORD" -gt 2 ]; then command="table ${COMP_WORDS[2]}"; fi
  case "$COMP_CWORD $before:$word" in
    1\ *:-*) list='top options' ;;
    1\ * | 2\ help:*) list=commands ;;
    2\ table:*) list='table commands' ;;
    *:-*) list="$command options" ;;
    2\ explain:* | *\ --allow:*) list=rules ;;
    *\ --report:*) list="$command reports" ;;
    *) list="$before values" ;;
  esac
  # shellcheck disable=SC2207 # The words have no blanks.
  COMPREPLY=($(compgen -W "$(_joist_words "$list")" -- "$word"))
}
complete -o default -F _joist joist

# The rest is generated from the commands: mvn verify -Djoist.updateDocs
_joist_words() {
  case $1 in
    'top options') echo '--help --version' ;;
    'commands') echo 'convert load validate infer cat inspect table diff suggest reshape explain config-schema' ;;
    'table commands') echo 'status compact rebuild rollback' ;;
    'convert options') echo '--output --overwrite --compression --include --exclude --from-rejects --no-sign-request --records --records-key --path-fields --relaxed-syntax --profile --allow --type --max-null-density --no-dates --normalize-times --schema --rescue --rejects --max-rejects --unique --references --assert --min-rows --max-age --recipe --step --primary-key --parent-key --order-by --delete-when --partition-by --split-by --report --fail-on-warnings --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'convert reports') echo 'text json sarif junit github html' ;;
    'load options') echo '--compression --include --exclude --from-rejects --no-sign-request --records --records-key --path-fields --relaxed-syntax --profile --allow --type --max-null-density --no-dates --normalize-times --schema --rescue --rejects --max-rejects --unique --references --assert --min-rows --max-age --recipe --step --no-recipe --primary-key --parent-key --order-by --delete-when --partition-by --split-by --warehouse --table --catalog --catalog-property --table-property --replace --batch-id --dry-run --keep-going --follow --every --report --fail-on-warnings --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'load reports') echo 'text json sarif junit github html' ;;
    'validate options') echo '--include --exclude --from-rejects --no-sign-request --records --records-key --path-fields --relaxed-syntax --profile --allow --type --max-null-density --no-dates --normalize-times --schema --rescue --rejects --max-rejects --unique --references --assert --min-rows --max-age --recipe --step --primary-key --parent-key --order-by --delete-when --partition-by --split-by --report --fail-on-warnings --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'validate reports') echo 'text json sarif junit github html' ;;
    'infer options') echo '--output --overwrite --format --include --exclude --from-rejects --no-sign-request --records --records-key --path-fields --relaxed-syntax --profile --allow --type --max-null-density --no-dates --normalize-times --schema --rescue --rejects --max-rejects --unique --references --assert --min-rows --max-age --recipe --step --primary-key --parent-key --order-by --delete-when --partition-by --split-by --report --fail-on-warnings --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'infer reports') echo 'text json sarif junit github html' ;;
    'cat options') echo '--limit --exclude --no-sign-request --warehouse --table --catalog --catalog-property --snapshot --config --dataset --debug --help' ;;
    'inspect options') echo '--exclude --no-sign-request --report --debug --help' ;;
    'inspect reports') echo 'text json' ;;
    'table status options') echo '--include --exclude --no-sign-request --warehouse --table --catalog --catalog-property --max-wait --report --config --dataset --debug --help' ;;
    'table status reports') echo 'text json' ;;
    'table compact options') echo '--warehouse --table --catalog --catalog-property --table-property --keep-snapshots --quiet --config --dataset --debug --help' ;;
    'table rebuild options') echo '--compression --profile --allow --type --max-null-density --no-dates --normalize-times --recipe --step --primary-key --parent-key --order-by --partition-by --warehouse --table --catalog --catalog-property --table-property --dry-run --report --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'table rebuild reports') echo 'text json sarif junit github html' ;;
    'table rollback options') echo '--warehouse --table --catalog --catalog-property --snapshot --quiet --config --dataset --debug --help' ;;
    'diff options') echo '--direction --report --config --debug --help' ;;
    'diff reports') echo 'text json sarif junit github html' ;;
    'suggest options') echo '--output --overwrite --include --exclude --from-rejects --no-sign-request --records --records-key --path-fields --relaxed-syntax --allow --max-null-density --no-dates --normalize-times --report --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'suggest reports') echo 'text json sarif junit github html' ;;
    'reshape options') echo '--output --overwrite --include --exclude --from-rejects --no-sign-request --records --records-key --path-fields --relaxed-syntax --allow --recipe --step --report --verbose --quiet --show-values --config --dataset --threads --debug --help' ;;
    'reshape reports') echo 'text json sarif junit github html' ;;
    'explain options') echo '--debug --help' ;;
    'config-schema options') echo '--debug --help' ;;
    '--format values') echo 'json-schema table parquet duckdb spark bigquery druid' ;;
    '--compression values') echo 'snappy zstd gzip none' ;;
    '--profile values') echo 'strict lenient drill' ;;
    '--direction values') echo 'backward forward full' ;;
    'rules') echo 'malformed not-an-object duplicate-key limit union nested-list null-density untyped-field number-range dynamic-keys empty-file null-element key-name null-value mixed-number late-type file-schema file-layout type-mismatch unexpected-null missing-field unknown-field constraint split-value type-change time-text unused-path unused-keyword assertion broken-reference changed-file forgotten-keys not-unique partition-value recipe repeated-file row-count stale unordered-rows' ;;
  esac
}
