name: mcpward
description: Checks MCP servers against their lockfile, and reports in the job summary and the pull request.
branding:
  icon: shield
  color: blue

inputs:
  command:
    description: The command and its arguments, such as `diff` or `run --shard 1/4`. No shell reads it.
    default: run
  config:
    description: The config file, relative to `working-directory`. By default, `mcpward.yaml`.
    default: ''
  reporter:
    description: The format of the report. One of console, json, junit, sarif, markdown, github and html.
    default: console
  output:
    description: The file to write the report to, relative to `working-directory`. By default it goes to the log.
    default: ''
  working-directory:
    description: The folder to run in.
    default: .
  pr-comment:
    description: Whether to keep one pull request comment up to date. The job needs write access to pull requests.
    default: 'false'
  pull-request:
    description: With the command `diff`, whether to keep one pull request that pins what has changed. The job needs write access to contents and pull requests.
    default: 'false'
  github-token:
    description: The token for `pr-comment` and `pull-request`.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 if nothing failed, 1 if something failed, 2 if not everything could be checked.
    value: ${{ steps.check.outputs.exit-code }}
  report-path:
    description: The absolute path of `output`, or empty if no report was written there.
    value: ${{ steps.check.outputs.report-path }}
  pull-request-url:
    description: The pull request that was opened or updated, if there is one.
    value: ${{ steps.check.outputs.pull-request-url }}

runs:
  using: composite
  steps:
    # The CLI is built from this repository. The registry's package of that name is another project.
    - name: Build mcpward
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -d packages/cli/dist ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          npm run build:cli
        fi

    - name: Run mcpward
      id: check
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_REPORTER: ${{ inputs.reporter }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_PR_COMMENT: ${{ inputs.pr-comment }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
        MCPWARD_GITHUB_TOKEN: ${{ (inputs.pr-comment == 'true' || inputs.pull-request == 'true') && inputs.github-token || '' }}
      run: node "$GITHUB_ACTION_PATH/tools/action/main.js"
