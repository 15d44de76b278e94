#!/usr/bin/env bash
# The steps of action.yml.
set -euo pipefail

home=$(cd "$(dirname "$0")/.." && pwd)
cli=$home/pkg/dist/cli.js

# Names the build after all that goes into it.
key() {
  local sum
  cd "$home"
  sum=$(find .cargo Cargo.* package*.json pkg/src scripts src xtask -type f | sort | xargs cat | git hash-object --stdin)
  printf 'key=%s\ndist=%s\n' "$sum" "$home/pkg/dist" >>"$GITHUB_OUTPUT"
}

build() {
  [[ -f $cli ]] || node "$home/scripts/build.mjs" --package
}

# The way from the first path to the second.
relative() {
  node -p 'require("node:path").relative(...process.argv.slice(1)) || "."' -- "$1" "$2"
}

is_outside() {
  [[ $(relative "$1" "$2")/ == ../* ]]
}

# A path in the workspace is written from there, and so leads to the same place in the base. Any other is absolute.
locate() {
  if is_outside . "$1"; then printf '%s/' "$PWD"; fi
  relative . "$1"
}

kubetaint() {
  local words
  read -rd '' -a words <<<"$FLAGS" || true
  node "$cli" ${words[@]+"${words[@]}"} "$@" </dev/null
}

say() {
  printf '%s\n\n' "$@" >>"$GITHUB_STEP_SUMMARY"
}

# Fails the job with a sentence of our own.
fail() {
  echo "::error title=kubetaint::$1"
  say "$1"
  return 1
}

# Like `fail`, unless no change is to fail the job.
refuse() {
  if [[ $FAIL_ON_CHANGE == never ]]; then say "$1"; else fail "$1"; fi
}

# Adds a command's Markdown to the job's summary and to the log.
summarize() {
  local status=0
  kubetaint -o markdown "$@" | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
  ((status < 2)) || say "### kubetaint $1" "It could not run, so there is no answer. The log says why."
  echo >>"$GITHUB_STEP_SUMMARY"
  return "$status"
}

# Runs git in the nearest folder of a path, which may lie in a submodule, or in a checkout below the workspace.
git_at() {
  local folder=$1
  until [[ -d $folder ]]; do folder=$(dirname -- "$folder"); done
  git -C "$folder" "${@:2}"
}

is_committed() {
  local name=.
  [[ -d $1 ]] || name=${1##*/}
  [[ -n $(git_at "$1" --literal-pathspecs ls-files -- "$name" 2>/dev/null) ]]
}

# Makes a folder that is the workspace as the base has it. git quotes .gitmodules, which the runner must not obey.
prepare() {
  local token checkout=. status=0
  [[ -e .git ]] || checkout=$(relative . "$(git_at "$MANIFESTS" rev-parse --show-toplevel)")
  token=$(node -p 'require("node:crypto").randomUUID()')
  echo "::stop-commands::$token"
  (cd "./$checkout" && bash "$home/scripts/action-base.sh" "$1/$checkout") 2>&1 || status=$?
  echo "::$token::"
  return "$status"
}

compare() {
  summarize diff --fail-on=worse "$@" ||
    { (($? == 1)) && refuse "kubetaint diff found a change that is worse, or that it could not compare."; }
}

compare_with() {
  local old_manifests=$1/$MANIFESTS old_fleet=$1/$FLEET status=0
  # The change may be the one that adds the path.
  [[ -e $old_manifests ]] || mkdir -p "$old_manifests"
  compare ${FLEET:+"--fleet=$FLEET"} -- "$old_manifests" "$MANIFESTS" || status=1
  if [[ -n $FLEET && $FLEET != /* && -e $old_fleet ]] && ! git diff --no-index --quiet -- "$old_fleet" "$FLEET"; then
    say "The fleet changes too. Above, both sides have the new fleet. Below, both have the new manifests."
    compare "--fleet=$MANIFESTS" -- "$old_fleet" "$FLEET" || status=1
  fi
  return "$status"
}

# A fleet that an earlier step made belongs to both sides.
share_fleet() {
  [[ -n $FLEET && $FLEET != /* && -e $FLEET && ! -e $1/$FLEET ]] || return 0
  ! is_committed "$FLEET" || return 0
  mkdir -p "$(dirname "$1/$FLEET")"
  cp -RL -- "$FLEET" "$1/$FLEET"
}

try_outages() {
  summarize what-if "--each=$EACH" "--fail-on=$FAIL_ON_OUTCOME" -- "$MANIFESTS" ${FLEET:+"$FLEET"} ||
    [[ $? == 1 && $FAIL_ON_OUTCOME == never ]]
}

# Each part runs even if the one before it fails.
run() {
  local tree base='' status=0
  [[ $FAIL_ON_CHANGE =~ ^(worse|never)$ ]] || fail "The input fail-on-change is worse or never."
  MANIFESTS=$(locate "$MANIFESTS")
  [[ -z $FLEET ]] || FLEET=$(locate "$FLEET")

  tree=$(mktemp -d "$RUNNER_TEMP/kubetaint.XXXXXX")/base
  if ! prepare "$tree"; then
    fail "The base commit could not be read, so nothing was compared. The log says why." || status=1
  elif [[ ! -d $tree ]]; then
    say "There is no base commit, so nothing was compared, and every finding counts."
  elif [[ $MANIFESTS == /* ]] || { [[ -e $MANIFESTS ]] && ! is_committed "$MANIFESTS"; }; then
    # Against an empty base, every change to what an earlier step rendered would pass as a new app.
    refuse "The input path names nothing that is committed, so nothing was compared." || status=1
  else
    base=$tree
    share_fleet "$base"
  fi
  # A fleet among the manifests is read with them.
  [[ -z $FLEET ]] || is_outside "$MANIFESTS" "$FLEET" || FLEET=

  [[ -z $base ]] || compare_with "$base" || status=1
  kubetaint check -o github "--fail-on=$FAIL_ON" ${base:+"--base=$base"} -- "$MANIFESTS" ${FLEET:+"$FLEET"} || status=1
  [[ -z $EACH ]] || try_outages || status=1
  return "$status"
}

"$1"
