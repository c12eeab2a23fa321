# The tools that ./run installs. It takes only those that the machine lacks.
name: pub-trivia
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - postgresql=17
  - nodejs=22
  - shellcheck
  - geckodriver
