name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        package:
          - agent_recall_core
          - agent_recall_rules
          - agent_recall_layers
          - agent_recall_bootstrap
          - agent_recall_sdk
          - agent_recall_mcp
          - agent_recall_cli
          - agent_recall_dashboard
          - agent_recall_semantic
    runs-on: ubuntu-latest
    # One for each package, so that a job's token can publish only its own.
    environment: pypi-${{ matrix.package }}
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: built
      - name: Take this package's files, which must have the tag's version
        env:
          PACKAGE: ${{ matrix.package }}
        run: |
          release="built/$PACKAGE-${GITHUB_REF_NAME#v}"
          mkdir dist
          mv "$release.tar.gz" "$release"-*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
