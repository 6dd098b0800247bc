# shellcheck shell=sh
# Replaces the calling shell with the JVM that runs $JOIST_JAR on the shell's arguments. $JOIST_LIB
# is this file's directory, and $JOIST_ARCHIVES the one for archives of classes, if there is one.
# The container image has no program but the shell, so there this script may use only built-ins.

# A package's own runtime comes before any other Java.
java=${JOIST_LIB%/*}/runtime/bin/java
if [ ! -e "$java" ]; then
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  if ! command -v "$java" >/dev/null; then
    echo "joist: cannot find $java; install Java 17 or later, or set JAVA_HOME" >&2
    exit 2
  fi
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

# Classes load faster from an archive. Only commands on a table need Iceberg's classes, so they share
# an archive of their own.
case "${1:-} $*" in
  'load '* | 'table '* | 'cat '*' --table'*) kind=load ;;
  *) kind=main ;;
esac

# The container image comes with its archives. Elsewhere the first run makes one for these jars and
# this JVM. An archive is code, so its directory must be the user's.
archive=
# shellcheck disable=SC3067 # Every shell in use has -O.
if [ -e "$JOIST_LIB/$kind.jsa" ]; then
  archive=$JOIST_LIB/$kind.jsa
elif [ -n "$JOIST_ARCHIVES" ] && { [ -d "$JOIST_ARCHIVES" ] || (umask 077 && mkdir -p "$JOIST_ARCHIVES") 2>/dev/null; } &&
  [ -O "$JOIST_ARCHIVES" ]; then
  binary=$(readlink -f "$(command -v "$java")" 2>/dev/null) || binary=
  sum=$(LC_ALL=C TZ=UTC ls -lin "$JOIST_JAR" "$binary" 2>/dev/null | cksum) || sum=
  archive=$JOIST_ARCHIVES/$kind-${sum%% *}.jsa
  # The JVM crashes on an archive that was cut short, so one that lacks its noted size is made again.
  size=
  if [ -e "$archive" ] && [ -r "$archive.size" ]; then read -r size <"$archive.size" || size=; fi
  if [ -z "$size" ] || ! [ "$size" -eq "$(wc -c <"$archive")" ] 2>/dev/null; then
    rm -f "$archive" 2>/dev/null || archive=
    size=
  fi
  if [ -n "$archive" ] && [ -z "$size" ]; then
    # shellcheck source=cli/src/main/package/lib/warm-up.sh
    . "$JOIST_LIB/warm-up.sh"
    warm_up "$archive" "$kind" || true
  fi
fi
# The JVM would take a colon for the end of the name.
case $archive in *:*) archive= ;; esac
if [ -s "$archive" ]; then set -- "-XX:SharedArchiveFile=$archive" -jar "$JOIST_JAR" "$@"; else set -- -jar "$JOIST_JAR" "$@"; fi

set -f
# shellcheck disable=SC2086 # These variables hold several options each.
set -- "@$JOIST_LIB/jvm.options" $collector -Djoist.terminals="$terminals" ${JOIST_OPTS:-} "$@"

# A JVM that cannot start exits 1, which would blame the data. So it is tried first, unless it has
# only our options and has already made an archive.
if { [ -n "$options" ] || [ ! -s "$archive" ]; } && ! cause=$("$java" --dry-run "$@" 2>&1 </dev/null); then
  echo "joist: $java cannot start; it must be Java 17 or later, run on this system, and take the options in JOIST_OPTS" >&2
  echo "$cause" >&2
  exit 2
fi

exec "$java" "$@"
