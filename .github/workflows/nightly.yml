name: Nightly fuzzing

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seconds:
        description: Seconds to fuzz each target for (at most 18000)
        type: number
        default: 1800
      sanitizer:
        description: Sanitizer
        type: choice
        options: [none, address]
        default: none

permissions:
  contents: read

# Two runs at once would each save a corpus without the other's finds.
concurrency: nightly

env:
  FUZZ_SECONDS: ${{ inputs.seconds || 1800 }}
  SANITIZER: ${{ inputs.sanitizer || 'none' }}
  CORPUS_BRANCH: fuzz-corpus

defaults:
  run:
    # Naming the shell turns on pipefail.
    shell: bash

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    outputs:
      targets: ${{ steps.list.outputs.targets }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - id: list
        run: |
          targets=$(cargo campaign list --json)
          echo "targets=$targets" >> "$GITHUB_OUTPUT"

  fuzz:
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 355
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.list.outputs.targets) }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/bin/cargo-fuzz
            ~/.cargo/registry
            target
          key: fuzz-1.100-${{ env.SANITIZER }}-${{ hashFiles('Cargo.lock') }}
      - run: cargo fuzz --version || cargo install cargo-fuzz --locked

      # The branch does not exist before the first night. Any other failure must stop the job, or
      # an empty corpus would take the place of the kept one.
      - id: corpus
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          kept=$(git ls-remote origin "refs/heads/$CORPUS_BRANCH")
          mkdir -p "fuzz/corpus/$TARGET"
          if [[ -n $kept ]]; then
            git fetch --depth 1 origin "$CORPUS_BRANCH"
            if git cat-file -e "FETCH_HEAD:$TARGET" 2>/dev/null; then
              git archive FETCH_HEAD "$TARGET" | tar -x -C fuzz/corpus
            fi
          fi

      - run: cargo campaign --target "$TARGET" --seconds "$FUZZ_SECONDS" --sanitizer "$SANITIZER"

      - if: always() && steps.corpus.outcome == 'success'
        uses: actions/upload-artifact@v7
        with:
          name: corpus-${{ matrix.target }}
          path: fuzz/corpus/${{ matrix.target }}
          retention-days: 1
          overwrite: true
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: fuzz-${{ matrix.target }}
          path: reports/fuzz
          if-no-files-found: error
          overwrite: true

  # A cache is evicted after a week unused, so the corpus lives on a branch. That has one commit,
  # which each night replaces.
  keep:
    needs: [list, fuzz]
    if: always() && needs.list.result == 'success'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # to push the corpus
    steps:
      # By name, since a pattern that matches one artifact would not give it a folder.
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TARGETS: ${{ join(fromJSON(needs.list.outputs.targets), ' ') }}
        run: |
          gh auth setup-git
          git init --quiet --initial-branch "$CORPUS_BRANCH" corpus
          cd corpus
          git remote add origin "$GITHUB_SERVER_URL/$GH_REPO"
          kept=$(git ls-remote origin "refs/heads/$CORPUS_BRANCH")
          if [[ -n $kept ]]; then
            git fetch --depth 1 origin "$CORPUS_BRANCH"
            git read-tree --reset -u FETCH_HEAD
          fi
          for target in $TARGETS; do
            if gh run download "$GITHUB_RUN_ID" --name "corpus-$target" --dir "../tonight/$target"; then
              rm -rf "./$target"
              mv "../tonight/$target" .
            fi
          done
          git add --all
          git -c user.name=nightly -c user.email=nightly@users.noreply.github.com \
            commit --quiet --allow-empty --message "Keep the corpus of run $GITHUB_RUN_ID"
          git push --force origin "$CORPUS_BRANCH"

  report:
    needs: [list, fuzz]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      # With nothing to download, the table lists every target as missing.
      - uses: actions/download-artifact@v8
        continue-on-error: true
        with:
          pattern: fuzz-*
          path: reports/jobs
      - run: cargo campaign merge reports/jobs | tee -a "$GITHUB_STEP_SUMMARY"
