# shellcheck shell=sh
# Makes an archive of the classes that a small run on $JOIST_SAMPLES loads, for the JVM to keep ready.
# If that fails the archive is empty, and Joist runs without.

# Takes the archive's file, and "load" for that command's.
warm_up() (
  made=$1
  # A warm-up that was killed has left its directory. One that is still running is younger.
  find "${made%/*}" -maxdepth 1 -type d -name '*.jsa.??????' -mmin +10 -exec rm -rf {} + || true
  scratch=$(mktemp -d "$made.XXXXXX") || exit 0
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 1' HUP INT TERM
  run() (
    cd "$scratch" || exit
    JOIST_OPTS=-XX:ArchiveClassesAtExit=classes
    JOIST_ARCHIVES=
    # shellcheck source=cli/src/main/package/lib/start.sh
    . "$JOIST_LIB/start.sh"
  )
  if [ "${2:-}" = load ]; then
    # The second of two loads also meets a table, its ledger and its rows.
    for day in 1 2; do
      run load "$JOIST_SAMPLES/changes/day$day.jsonl" --config "$JOIST_LIB/warm-up.yaml" \
        --warehouse lake --table orders --primary-key id --order-by updated_at || rm -f "$scratch/classes"
    done
  else
    run convert "$JOIST_SAMPLES/orders.jsonl" --config "$JOIST_LIB/warm-up.yaml" -o out.parquet --profile lenient \
      --schema "$JOIST_SAMPLES/orders.schema.json" --recipe "$JOIST_SAMPLES/id.recipe" || rm -f "$scratch/classes"
  fi
  [ -f "$scratch/classes" ] || : >"$scratch/classes"
  # After a power cut, a file that was renamed before it was synced can be full of zeros.
  sync "$scratch/classes" || true
  wc -c <"$scratch/classes" >"$scratch/size"
  mv -f "$scratch/size" "$made.size"
  mv -f "$scratch/classes" "$made"
) >/dev/null 2>&1 </dev/null
