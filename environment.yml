# The toolchain that ./run installs when the machine lacks part of it.
name: pub-trivia
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - postgresql=17
