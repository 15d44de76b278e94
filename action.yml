name: kubetaint
description: Check taint policies, and show what a change and an outage do to each app

inputs:
  path:
    description: The file or folder of manifests
    default: .
  fleet:
    description: A file or folder of clusters or nodes, if `path` has none
    default: ""
  base:
    description: The commit to compare with. With none, nothing is compared.
    default: ${{ github.event.pull_request.base.sha }}
  each:
    description: What goes down in turn, as `what-if --each` takes it. With none, no outage is tried.
    default: target
  fail-on:
    description: The mildest finding of `check` that fails the job, `warning` or `error`
    default: warning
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
        FAIL_ON_OUTCOME: ${{ inputs.fail-on-outcome }}
        FLAGS: ${{ inputs.flags }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" run
