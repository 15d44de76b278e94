// What each shell runs to ask the command for completions. The answer has kubectl's form: a line for each word, with
// any description after a tab, and then `:4` if file names are not to be offered, or `:0` if they are.

/** The first argument of such a call. The words that were typed follow, with the unfinished one last. */
export const COMPLETE = "__complete";

const BASH = `_kubetaint() {
  local typed=\${COMP_LINE:0:COMP_POINT} words word
  read -ra words <<<"$typed"
  [[ $typed == *' ' ]] && words+=('')
  # Bash replaces only what follows the last = or :
  local last=\${words[\${#words[@]}-1]}
  local kept=\${last%"\${last##*[=:]}"}
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    case $word in
    :0) compopt -o default 2>/dev/null ;;
    :4) ;;
    *) COMPREPLY+=("\${word#"$kept"}") ;;
    esac
  done < <(kubetaint ${COMPLETE} "\${words[@]:1}" 2>/dev/null)
}
complete -F _kubetaint kubetaint
`;

const ZSH = `_kubetaint() {
  local -a lines=("\${(@f)$(kubetaint ${COMPLETE} "\${(@)words[2,CURRENT]}" 2>/dev/null)}")
  local -a found=(\${lines[1,-2]//$'\\t'/:})
  _describe kubetaint found
  [[ $lines[-1] != :0 ]] || _files
}
compdef _kubetaint kubetaint
`;

const FISH = `function __kubetaint
  set -l typed (commandline -ct)
  set -l lines (kubetaint ${COMPLETE} (commandline -opc)[2..] "$typed" 2>/dev/null)
  string match -v -- ':*' $lines
  contains -- :0 $lines; and __fish_complete_path "$typed"
end
complete -c kubetaint -f -a '(__kubetaint)'
`;

export const SCRIPTS = new Map([
  ["bash", BASH],
  ["zsh", ZSH],
  ["fish", FISH],
]);
