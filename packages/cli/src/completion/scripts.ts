// Each script hands the words so far to `mcpward completion SHELL -- WORDS`, as arguments that no shell
// evaluates, and offers files if nothing comes back. So none holds a command or a flag of its own.

const bash = `_mcpward() {
  local candidate
  COMPREPLY=()
  while IFS=$'\\t' read -r candidate _; do
    COMPREPLY+=("$candidate")
  done < <(mcpward completion bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _mcpward mcpward
`;

const zsh = `_mcpward() {
  local -a candidates
  candidates=(\${(f)"$(mcpward completion zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then
    candidates=("\${(@)candidates/$'\\t'/:}")
    _describe mcpward candidates
  else
    _files
  fi
}
compdef _mcpward mcpward
`;

const fish = `function __mcpward_complete
  set -l words (commandline --current-process --cut-at-cursor --tokenize)
  set -l current (commandline --current-token --cut-at-cursor)
  mcpward completion fish -- $words[2..-1] "$current" 2>/dev/null | string match --regex '.+'
  or __fish_complete_path "$current"
end
complete --command mcpward --no-files --arguments '(__mcpward_complete)'
`;

export const scripts = new Map(Object.entries({ bash, zsh, fish }));
