# A flow may cross files that a commit does not touch, so both hooks scan whole plugins.
- id: plugfence
  name: plugfence
  description: Grade plugins with the pinned revision, run from source. Needs make, and Deno or npm.
  language: script
  entry: packaging/from-source.sh scan
  args: [.]
  pass_filenames: false
  always_run: true
- id: plugfence-system
  name: plugfence
  description: Grade plugins with the plugfence on PATH. Needs no network.
  language: system
  entry: plugfence scan
  args: [.]
  pass_filenames: false
  always_run: true
