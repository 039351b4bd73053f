name: skillsp
description: Says in the job summary what a change does to agent skills and plugins, and annotates its new findings.

inputs:
  base:
    description: The revision to compare with. The default is the base of the pull request, the merge queue or the push. With "none", or without a base, all findings are reported.
    default: ""
  runtime:
    description: The runtimes to check for, with commas between them. The default is what skillsp finds.
    default: ""
  strict:
    description: With "true", warnings fail the job too.
    default: "false"
  working-directory:
    description: The folder to check.
    default: .
  program:
    description: A skillsp that is already installed, as a command or an absolute path. The default is to build the action's own.
    default: ""

runs:
  using: composite
  steps:
    - if: inputs.program == ''
      uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - if: inputs.program == ''
      name: Build skillsp
      shell: bash
      run: GOBIN="$RUNNER_TEMP" CGO_ENABLED=0 GOWORK=off go -C "$GITHUB_ACTION_PATH" install -trimpath -buildvcs=false .
    - name: Run skillsp
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, so that no shell reads them as code.
      env:
        GIVEN_BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.merge_group.base_sha || (github.event_name == 'push' && github.event.before) || '' }}
        RUNTIME: ${{ inputs.runtime }}
        STRICT: ${{ inputs.strict }}
        PROGRAM: ${{ inputs.program || format('{0}/skillsp', runner.temp) }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh"
