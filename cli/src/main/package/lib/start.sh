# shellcheck shell=sh
# Replaces the calling shell with the JVM that runs $JOIST_JAR on the shell's arguments, with the
# options in the file $JOIST_JVM_OPTIONS.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v "$java" >/dev/null; then
  echo "joist: cannot find $java; install Java 17 or later, or set JAVA_HOME" >&2
  exit 2
fi

# Under the C locale, or one that is not installed, Java cannot name a file outside ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
  *) case $(locale charmap 2>&1) in *' '* | ANSI* | *ASCII) export LC_ALL=C.UTF-8 ;; esac ;;
esac

terminals=
if [ -t 1 ]; then terminals=out; fi
if [ -t 2 ]; then terminals=$terminals,err; fi

# Little is allocated for each record, so a small young generation keeps the footprint low. The JVM
# refuses two collectors, so the user's choice of one replaces ours.
options=${JOIST_OPTS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-}
case $options in
  *-XX:+Use*GC*) collector= ;;
  *) collector='-XX:+UseSerialGC -Xmn48m' ;;
esac

# Classes load from an archive if the build made one. Another JVM than the build's ignores it.
# Only load needs Iceberg's, so it has its own.
if [ "${1:-}" = load ]; then archive=${JOIST_JAR%.jar}-load.jsa; else archive=${JOIST_JAR%.jar}.jsa; fi
if [ -f "$archive" ]; then set -- "-XX:SharedArchiveFile=$archive" -jar "$JOIST_JAR" "$@"; else set -- -jar "$JOIST_JAR" "$@"; fi

set -f
# shellcheck disable=SC2086 # These variables hold several options each.
set -- "@$JOIST_JVM_OPTIONS" $collector -Djoist.terminals="$terminals" ${JOIST_OPTS:-} "$@"

# A JVM that cannot start exits 1, which would blame the data. So it is tried first, unless it has
# only our options and its release is known to be recent.
binary=$(readlink -f "$(command -v "$java")" 2>/dev/null) || binary=
release=0
if [ -z "$options" ] && [ -r "${binary%/bin/java}/release" ]; then
  while IFS='=".' read -r name _ number _; do
    if [ "$name" = JAVA_VERSION ]; then release=${number%%[!0-9]*}; fi
  done <"${binary%/bin/java}/release"
fi
if [ "${release:-0}" -lt 17 ] && ! cause=$("$java" --dry-run "$@" 2>&1 </dev/null); then
  echo "joist: $java cannot start; it must be Java 17 or later, and take the options in JOIST_OPTS" >&2
  echo "$cause" >&2
  exit 2
fi

exec "$java" "$@"
