name: plugfence
description: Grade AI-agent plugins, skills and MCP servers, and upload the findings as SARIF
branding:
  icon: shield
  color: green

inputs:
  targets:
    description: The folders, files or archives to scan, one a line
    default: .
  fail-on:
    description: "The best grade that fails the job: B, C or FAIL"
    default: C
  args:
    description: More flags of `plugfence scan`, separated by spaces
    default: ""
  upload-sarif:
    description: "Whether to upload to code scanning, which needs `security-events: write`"
    default: "true"
  category:
    description: The code scanning category, to keep several scans of one commit apart
    default: plugfence
  binary:
    description: An installed plugfence to run. Without one, the action runs its own source
    default: ""

outputs:
  sarif-file:
    description: The path of the SARIF report, if the scan got far enough to write one
    value: ${{ steps.scan.outputs.sarif-file }}
  exit-code:
    description: 0 passed, 1 blocked, 2 incomplete, 64 wrong usage
    value: ${{ steps.scan.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: scan
      name: Scan
      shell: bash
      env:
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BINARY: ${{ inputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/packaging/github-action.sh"
    - name: Upload the findings, also when the gate failed
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.scan.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.scan.outputs.sarif-file }}
        category: ${{ inputs.category }}
