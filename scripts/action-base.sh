#!/usr/bin/env bash
# Finds the commit that the Action compares with, and writes its whole tree into the folder $1. With no such commit, it
# makes no folder. It also fetches the submodules that the checkout lacks, so that both sides have them.
set -euo pipefail
export GIT_TERMINAL_PROMPT=0

# Prints the id of a commit, which is fetched if the checkout lacks it.
obtain() {
  git rev-parse --quiet --verify --end-of-options "$1^{commit}" && return
  local depth=
  # A depth would make a whole history shallow.
  ! is_shallow || depth=--depth=1
  fetch ${depth:+"$depth"} --end-of-options origin "$1" && git rev-parse --verify 'FETCH_HEAD^{commit}'
}

fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

is_shallow() {
  [[ $(git rev-parse --is-shallow-repository) == true ]]
}

# Parent number $1 of the commit $2. It reads the commit itself, because a shallow checkout hides parents.
parent() {
  git cat-file commit "$2" | sed -n "$(($1 + 1))s/^parent //p"
}

# The commit at which the checkout's history leaves that of $1. $2 is the tip of the change.
fork_point() {
  local other
  other=$(obtain "$1") || return
  ! is_shallow || fetch --unshallow origin "$other" "$2" || return
  git merge-base HEAD "$other"
}

# The event's own base may be older than the commit that GitHub merged into, and would bring in others' changes.
base_of_pull_request() {
  local target=$PULL_BASE merge
  if [[ $(parent 2 HEAD) == "$PULL_HEAD" ]]; then
    parent 1 HEAD
    return
  elif [[ $GITHUB_EVENT_NAME != pull_request_target && $GITHUB_SHA != "$PULL_HEAD" ]]; then
    merge=$(obtain "$GITHUB_SHA") && target=$(parent 1 "$merge") || return
  fi
  fork_point "$target" "$PULL_HEAD" || return
  git merge-base --is-ancestor "$PULL_HEAD" HEAD && return
  echo "The checkout does not hold the pull request. Give actions/checkout its merge commit or its head as ref." >&2
  return 1
}

find_base() {
  if [[ $BASE != auto ]]; then
    echo "$BASE"
  elif [[ -n $PULL_HEAD ]]; then
    base_of_pull_request
  elif [[ -n $QUEUE_BASE ]]; then
    echo "$QUEUE_BASE"
  elif [[ $PUSH_BEFORE == *[!0]* ]]; then
    echo "$PUSH_BEFORE"
  elif [[ -n $PUSH_BEFORE && $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
    # The push makes a new branch or tag.
    fork_point "refs/heads/$DEFAULT_BRANCH" "$GITHUB_SHA"
  fi
}

# The commit and the path of each submodule of a repository, with a tab between them and a zero byte after.
submodules() {
  local entry commit path
  git -C "$1" ls-files --stage -z | while IFS=$'\t' read -rd '' entry path; do
    commit=${entry#160000 }
    # A sparse checkout has no folder for one that it leaves out.
    if [[ $commit != "$entry" && -d $1/$path ]]; then printf '%s\t%s\0' "${commit% *}" "$path"; fi
  done
}

clone_submodule() {
  git -C "$1" --literal-pathspecs submodule --quiet update --init --checkout --depth=1 -- "$2" </dev/null
}

# Clones the submodules of a repository that are not there, at any depth. Where that fails, so does it, at the end.
fill() {
  local path status=0
  while IFS=$'\t' read -rd '' _ path; do
    { [[ -e $1/$path/.git ]] || clone_submodule "$1" "$path"; } && fill "$1/$path" || status=1
  done < <(submodules "$1")
  return "$status"
}

# Writes a commit of the repository in the working folder into the folder $2, and leaves that repository's files alone.
# Submodules come from the checkout's own where it has them, since only those hold the token for private ones.
export_tree() {
  local commit pin path origin
  commit=$(obtain "$1")
  mkdir -p "$2"
  git init --quiet "$2"
  GIT_INDEX_FILE=$2/.git/index git --work-tree="$2" read-tree --no-recurse-submodules --reset -u "$commit"
  # The addresses of submodules may be relative to this one.
  if origin=$(git config remote.origin.url); then git -C "$2" config remote.origin.url "$origin"; fi
  while IFS=$'\t' read -rd '' pin path; do
    if [[ -e $path/.git ]] && (cd "./$path" && obtain "$pin" >/dev/null); then
      (cd "./$path" && export_tree "$pin" "$2/$path")
    elif [[ $(git rev-parse --quiet --verify "HEAD:$path") != "$pin" ]]; then
      clone_submodule "$2" "$path"
      fill "$2/$path"
    fi
  done < <(submodules "$2")
  while IFS=$'\t' read -rd '' pin path; do
    [[ -e $path/.git || $(git rev-parse --quiet --verify "$commit:$path") == "$pin" ]] && continue
    echo "The submodule $path changes, and could not be fetched. Let actions/checkout fetch submodules." >&2
    return 1
  done < <(submodules .)
}

if ! fill .; then
  printf 'A submodule could not be fetched, so its files were not read. The log says why.\n\n' >>"$GITHUB_STEP_SUMMARY"
fi
found=$(find_base)
if [[ -n $found ]]; then
  export_tree "$found" "$1"
  echo "The base is $found."
fi
