name: assay
description: Check what AI agents claim against the evidence, with annotations, a job summary and SARIF
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files and folders to check, one a line. By default, the whole working directory.
    default: ""
  fail-on:
    description: "The mildest finding that fails the step: error, warning, note or never."
    default: error
  changed:
    description: Report only on documents that changed since this revision, or cite a file that did. The checkout must hold it.
    default: ""
  description:
    description: With `changed`, a text to hold to the diff. By default, that of the pull request. An empty one is not checked.
    default: ${{ github.event.pull_request.body }}
  args:
    description: More arguments for `assay check`, one a line.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
  upload-sarif:
    description: "Whether to send the findings to code scanning. This needs the permission `security-events: write`."
    default: "false"
  category:
    description: The category of the upload. Each upload for one commit needs its own.
    default: assay

outputs:
  exit-code:
    description: 0 if no finding reaches fail-on, 1 if one does, and 2 if assay could not run.
    value: ${{ steps.check.outputs.exit-code }}
  sarif-file:
    description: The path of the report as SARIF.
    value: ${{ steps.check.outputs.sarif-file }}
  json-file:
    description: The path of the report as JSON.
    value: ${{ steps.check.outputs.json-file }}
  html-file:
    description: The path of the report as a web page.
    value: ${{ steps.check.outputs.html-file }}
  binary:
    description: The path of assay, for later steps.
    value: ${{ steps.plan.outputs.binary }}

# Values reach a script through its environment only, so that none can become code.
runs:
  using: composite
  steps:
    - id: plan
      name: Identify this version of assay
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action" plan
      env:
        ASSAY_REF: ${{ github.action_ref }}

    - name: Restore the binary
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.binary }}
        key: ${{ steps.plan.outputs.key }}

    # Also when the binary was restored: assay needs Go to check Go code, and a cache must not change a report.
    - name: Install Go
      if: steps.plan.outputs.has-go == 'false'
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: stable
        cache: false

    - id: build
      name: Build assay
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action" build
      env:
        ASSAY_BINARY: ${{ steps.plan.outputs.binary }}
        ASSAY_VERSION: ${{ steps.plan.outputs.version }}

    # Saved here, since a job that has findings fails, and would save nothing at its end.
    - name: Save the binary
      if: steps.build.outputs.built == 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.binary }}
        key: ${{ steps.plan.outputs.key }}

    - id: check
      name: Run assay
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action" check
      env:
        ASSAY_BINARY: ${{ steps.plan.outputs.binary }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_CHANGED: ${{ inputs.changed }}
        INPUT_DESCRIPTION: ${{ inputs.description }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}

    - name: Upload the findings
      if: ${{ !cancelled() && steps.check.outputs.upload == 'true' }}
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: ${{ inputs.category }}
