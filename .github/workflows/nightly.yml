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
        description: Sanitizer (address uses nightly Rust)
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
      - uses: dtolnay/rust-toolchain@1.100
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
      - uses: dtolnay/rust-toolchain@1.100
      - if: env.SANITIZER == 'address'
        run: rustup toolchain install nightly --profile minimal
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ env.SANITIZER }}
      - run: cargo install cargo-fuzz --locked

      # A cache entry cannot be replaced, so each run saves a new one and restores the latest.
      # No target's name holds a slash, so no key is a prefix of another target's.
      - id: corpus
        uses: actions/cache/restore@v6
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus/${{ matrix.target }}/${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus/${{ matrix.target }}/

      - run: cargo campaign --target "$TARGET" --seconds "$FUZZ_SECONDS" --sanitizer "$SANITIZER"

      - if: always() && steps.corpus.outcome == 'success'
        uses: actions/cache/save@v6
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: fuzz-${{ matrix.target }}
          path: reports/fuzz
          if-no-files-found: error
          overwrite: true

  report:
    needs: [list, fuzz]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@1.100
      # With nothing to download, the table lists every target as missing.
      - uses: actions/download-artifact@v8
        continue-on-error: true
        with:
          pattern: fuzz-*
          path: reports/jobs
      - run: cargo campaign merge reports/jobs | tee -a "$GITHUB_STEP_SUMMARY"
