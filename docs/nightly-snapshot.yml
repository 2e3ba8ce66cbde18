# Set two repository variables: COSMETICS_URL, where the catalogue is served, and PATVOX_GIT, the
# address of the patvox repository.
name: Cosmetics snapshot

on:
  schedule:
    - cron: "23 4 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Keep the snapshot even if it has a breaking change
        type: boolean

permissions: {}

concurrency: snapshot

jobs:
  compare:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      COSMETICS_URL: ${{ vars.COSMETICS_URL }}
      PATVOX_GIT: ${{ vars.PATVOX_GIT }}
      FAIL_ON: ${{ inputs.accept && 'never' || 'breaking' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: true
      - name: Install patvox
        run: |
          rustup toolchain install 1.100 --profile minimal
          cargo +1.100 install --locked --git "$PATVOX_GIT" patvox
      - name: Download
        run: curl --fail --silent --show-error --location --retry 3 "$COSMETICS_URL" -o cosmetics.json
      # If this fails, the snapshot is not kept, so the next run fails too.
      - name: Compare with the last snapshot
        run: |
          patvox diff HEAD:cosmetics.json cosmetics.json --fail-on "$FAIL_ON" \
            --format markdown --out changes --html >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the snapshot
        run: |
          git add cosmetics.json
          git diff --cached --quiet && exit
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit -m "Snapshot of $(date -I)"
          git push
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: changes
          path: changes
