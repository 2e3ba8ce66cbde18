- id: patvox
  name: patvox
  description: Audit OpenFront patterns and Eggox blueprints
  entry: patvox audit
  language: system
  # A file that is named is never skipped, so passing every staged JSON file would fail the ones
  # that are not assets. The hook walks the tree instead.
  pass_filenames: false
  files: '(?i)\.(json|txt|bin|patterns?|b64)$|(^|/)patvox\.toml$'
