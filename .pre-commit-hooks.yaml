- id: patvox
  name: patvox
  description: Audit the OpenFront patterns and Eggox blueprints that git tracks
  entry: patvox audit --tracked
  language: system
  # A file that is named is never skipped, so passing every staged JSON file would fail the ones
  # that are not assets. The hook walks the tree instead.
  pass_filenames: false
  always_run: true

- id: patvox-diff
  name: patvox diff
  description: Refuse a commit that takes something from players
  entry: patvox diff --staged
  language: system
  pass_filenames: false
  # A commit that only deletes a file has no file to match.
  always_run: true
