- id: kubetaint
  name: kubetaint check
  description: Find what can go wrong with taint policies, tolerations and placements
  language: script
  entry: scripts/pre-commit.mjs check
  # Policies are judged together, so it reads whole folders and not the changed files.
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|json)$
