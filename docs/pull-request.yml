# Set the repository variable PATVOX_GIT to the address of the patvox repository, and ASSETS below
# to the folder or the file to compare.
name: Changes for players

on: pull_request

permissions: {}

concurrency:
  group: changes-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    env:
      ASSETS: art
      PATVOX_GIT: ${{ vars.PATVOX_GIT }}
    steps:
      # This checks out the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          lfs: true
          persist-credentials: false
      - name: Install patvox
        run: |
          rustup toolchain install 1.100 --profile minimal
          cargo +1.100 install --locked --git "$PATVOX_GIT" patvox
      - name: Describe the changes
        run: |
          patvox diff "HEAD^1:$ASSETS" "HEAD:$ASSETS" --format markdown --fail-on never > "$RUNNER_TEMP/changes.md"
          cat "$RUNNER_TEMP/changes.md" >> "$GITHUB_STEP_SUMMARY"
      # A pull request from a fork gets a token that cannot comment. It still has the summary.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$RUNNER_TEMP/changes.md"
      - name: Fail on a breaking change
        run: patvox diff "HEAD^1:$ASSETS" "HEAD:$ASSETS" --format github
