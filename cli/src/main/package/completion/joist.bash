# Completion for bash, and for zsh after bashcompinit. The words come from the command's own help.
_joist() {
  local command=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
  if [ "$COMP_CWORD" -eq 1 ]; then
    words=$("$command" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
  elif [ "$COMP_CWORD" -eq 2 ] && [ "$before" = table ]; then
    words=$("$command" table --help | sed -n '/^Commands:/,/^$/s/^  table \([a-z][a-z]*\) .*/\1/p')
  elif [ "$before" = explain ] || [ "$before" = --allow ]; then
    words=$("$command" explain | sed -n 's/^\([a-z][a-z-]*\) .*/\1/p')
  elif [ "$before" = --profile ]; then
    words='strict lenient drill'
  elif [ "${word#-}" != "$word" ]; then
    local name_words=1
    [ "${COMP_WORDS[1]}" != table ] || name_words=2
    words=$("$command" "${COMP_WORDS[@]:1:name_words}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
  fi
  # shellcheck disable=SC2207 # The words have no blanks.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _joist joist
