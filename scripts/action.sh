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
  node -p 'require("node:path").relative(...process.argv.slice(1))' -- "$1" "$2"
}

kubetaint() {
  local words
  read -rd '' -a words <<<"$FLAGS" || true
  node "$cli" ${words[@]+"${words[@]}"} "$@" </dev/null
}

# Adds a command's Markdown to the job's summary. The log quotes lines of manifests, which the runner must not obey.
summarize() {
  local token status=0
  token=$(node -p 'require("node:crypto").randomUUID()')
  echo "::stop-commands::$token"
  { kubetaint -o markdown "$@" >>"$GITHUB_STEP_SUMMARY"; } 2>&1 || status=$?
  echo "::$token::"
  if ((status > 1)); then
    printf '### kubetaint %s\n\nIt could not run, so there is no answer. The log says why.\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  fi
  echo >>"$GITHUB_STEP_SUMMARY"
  return "$status"
}

# Writes the files of $BASE into a folder, and leaves the checkout as it is.
export_base() {
  local -x GIT_INDEX_FILE=$1.index
  local commit
  if ! commit=$(git rev-parse --quiet --verify --end-of-options "$BASE^{commit}"); then
    git fetch --quiet --no-tags --depth=1 --end-of-options origin "$BASE" || return
    commit=FETCH_HEAD
  fi
  git read-tree "$commit" && git -C "$(git rev-parse --show-toplevel)" checkout-index --all --prefix="$1/"
}

# A difference is there to be reviewed, so only a command that could not run fails the job.
compare() {
  local base old_manifests old_fleet
  base=$(mktemp -d "$RUNNER_TEMP/kubetaint.XXXXXX")/base
  if ! export_base "$base"; then
    echo "::error title=kubetaint::The base commit could not be read, so nothing was compared."
    return 2
  fi
  base=$base/$(git rev-parse --show-prefix)
  old_manifests=$base$(relative . "$MANIFESTS")
  # The change may be the one that adds the path.
  [[ -e $old_manifests ]] || mkdir -p "$old_manifests"
  summarize diff ${FLEET:+"--fleet=$FLEET"} -- "$old_manifests" "$MANIFESTS" || (($? == 1)) || return
  # A fleet that the base lacks is new, or was made by an earlier step.
  old_fleet=$base$(relative . "${FLEET:-.}")
  if [[ -n $FLEET && $old_fleet != "$base"..* && -e $old_fleet ]] && ! git diff --no-index --quiet -- "$old_fleet" "$FLEET"; then
    printf 'The fleet changes too. Above, both sides have the new fleet. Below, both have the new manifests.\n\n' >>"$GITHUB_STEP_SUMMARY"
    summarize diff "--fleet=$MANIFESTS" -- "$old_fleet" "$FLEET" || (($? == 1))
  fi
}

try_outages() {
  summarize what-if "--each=$EACH" "--fail-on=$FAIL_ON_OUTCOME" -- "$MANIFESTS" ${FLEET:+"$FLEET"} ||
    [[ $? == 1 && $FAIL_ON_OUTCOME == never ]]
}

# Each part runs even if the one before it fails.
run() {
  local status=0
  # A fleet among the manifests is read with them.
  [[ -z $FLEET || $(relative "$MANIFESTS" "$FLEET") == ..* ]] || FLEET=
  kubetaint check -o github "--fail-on=$FAIL_ON" -- "$MANIFESTS" ${FLEET:+"$FLEET"} || status=1
  if [[ -n $BASE ]]; then
    compare || status=1
  else
    printf '### kubetaint diff\n\nThere is no base commit, so nothing was compared.\n\n' >>"$GITHUB_STEP_SUMMARY"
  fi
  [[ -z $EACH ]] || try_outages || status=1
  return "$status"
}

"$1"
