# Both check the whole repository: a change to code can break a citation in a document that is not being committed.
# The stages have their old names, since pre-commit before 3.2 refuses the new ones.
- id: assay
  name: assay
  description: Check what AI agents claim against the evidence. pre-commit builds assay.
  entry: assay check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]

- id: assay-system
  name: assay
  description: Check what AI agents claim against the evidence, with the assay on the PATH.
  entry: assay check
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
