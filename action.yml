name: kubetaint
description: Fail a change that leaves an app worse off, and show what an outage does to each

inputs:
  path:
    description: The file or folder of manifests
    default: .
  fleet:
    description: A file or folder of clusters or nodes, if `path` has none
    default: ""
  base:
    description: The commit to compare with. `auto` finds the one before the change. With none, nothing is compared.
    default: auto
  each:
    description: What goes down in turn, as `what-if --each` takes it. With none, no outage is tried.
    default: target
  fail-on:
    description: The mildest new finding of `check` that fails the job, `warning` or `error`
    default: warning
  fail-on-change:
    description: With `worse`, a change that is worse or is not compared fails the job. With `never`, none does.
    default: worse
  fail-on-outcome:
    description: The mildest outcome of an outage that fails the job, such as `down`
    default: never
  flags:
    description: Further flags for all three commands, with spaces between them
    default: ""

runs:
  using: composite
  steps:
    - name: Name the build
      id: sources
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" key
    - name: Restore the build
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.sources.outputs.dist }}
        key: kubetaint-${{ steps.sources.outputs.key }}
    - name: Build
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" build
    # Now, because a cache that waits for the end of the job is lost when a check fails.
    - name: Keep the build
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.sources.outputs.dist }}
        key: kubetaint-${{ steps.sources.outputs.key }}
    # Inputs go through the environment, so that the shell never reads them as code.
    - name: Check, compare and try outages
      shell: bash
      env:
        MANIFESTS: ${{ inputs.path }}
        FLEET: ${{ inputs.fleet }}
        BASE: ${{ inputs.base }}
        EACH: ${{ inputs.each }}
        FAIL_ON: ${{ inputs.fail-on }}
        FAIL_ON_CHANGE: ${{ inputs.fail-on-change }}
        FAIL_ON_OUTCOME: ${{ inputs.fail-on-outcome }}
        FLAGS: ${{ inputs.flags }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" run
