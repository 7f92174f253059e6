name: AgentRecall verify
description: Checks a change against the rules in .agent-rules/. Check out with fetch-depth 0 first.
inputs:
  base:
    description: The commit whose rules judge. By default the pull request's base, or the branch before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: "3.12"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        BASE: ${{ inputs.base }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/agent-recall"
        "$RUNNER_TEMP/agent-recall/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        options=(--format github)
        # The first push of a branch has no commit before it, and is compared with the default branch.
        [[ $BASE =~ ^0*$ ]] || options+=(--base "$BASE")
        "$RUNNER_TEMP/agent-recall/bin/agent-recall" verify "${options[@]}"
