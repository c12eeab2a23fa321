# The tools that ./run installs. It takes only those that the machine lacks.
name: pub-trivia
channels:
  - conda-forge
dependencies:
  - rust=1.100
  - rust-std-wasm32-unknown-unknown=1.100
  - postgresql=17
  - nodejs=26
  - shellcheck
  - geckodriver
