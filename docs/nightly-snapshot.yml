# Set two repository variables: COSMETICS_URL, where the catalogue is served, and PATVOX_GIT, the
# address of the patvox repository.
name: Cosmetics snapshot

on:
  schedule:
    - cron: "23 4 * * *"
  workflow_dispatch:

permissions:
  contents: write

concurrency: snapshot

jobs:
  compare:
    runs-on: ubuntu-latest
    env:
      COSMETICS_URL: ${{ vars.COSMETICS_URL }}
      PATVOX_GIT: ${{ vars.PATVOX_GIT }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked --git "$PATVOX_GIT" patvox
      - run: curl --fail --silent --show-error --location --retry 3 "$COSMETICS_URL" -o cosmetics.json
      - name: Compare with the last snapshot
        id: diff
        run: |
          status=0
          patvox diff HEAD:cosmetics.json cosmetics.json --format markdown --out changes --html \
            >> "$GITHUB_STEP_SUMMARY" || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          # A download that cannot be read must not become the next baseline.
          test "$status" -le 1
      - uses: actions/upload-artifact@v4
        with:
          name: changes
          path: changes
      - name: Keep the snapshot
        run: |
          git diff --quiet cosmetics.json && exit
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit -m "Snapshot of $(date -I)" cosmetics.json
          git push
      - name: Fail on a breaking change
        if: steps.diff.outputs.status == '1'
        run: exit 1
