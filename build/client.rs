//! Compiles one WASM bundle and generates the JavaScript that loads it.

use std::{env, path::Path, process::Command};

use wasm_bindgen_cli_support::Bindgen;

use super::site::Result;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn build(bundle: &str, profile: &str, target_dir: &Path, pkg_dir: &Path, release: bool) -> Result {
    require_target()?;
    let status = Command::new(env::var("CARGO")?)
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--locked", "--no-default-features"])
        .args(["--features", bundle, "--profile", profile, "--target", TARGET, "--target-dir"])
        .arg(target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", flags())
        // The outer build's wrapper may be clippy.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err(format!("The {bundle} bundle did not compile.").into());
    }
    Bindgen::new()
        .input_path(target_dir.join(TARGET).join(profile).join("pub_trivia.wasm"))
        .out_name(bundle)
        .web(true)?
        .typescript(false)
        // A debug bundle keeps its function names, for stack traces.
        .demangle(!release)
        .remove_name_section(release)
        .remove_producers_section(true)
        .generate(pkg_dir)?;
    Ok(())
}

/// Erased views have different markup, so a bundle can only hydrate a server that was built the same way.
/// .cargo/config.toml cannot see to that: `cargo install` ignores it, and RUSTFLAGS replaces it.
fn flags() -> &'static str {
    if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() { "--cfg\x1ferase_components" } else { "" }
}

fn require_target() -> Result {
    let printed = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if Path::new(String::from_utf8(printed.stdout)?.trim()).is_dir() {
        return Ok(());
    }
    Err(format!("Rust's WASM target is missing. Run `rustup target add {TARGET}`, or in a checkout `./run build`.")
        .into())
}
