//! Decides what this build needs, from Leptos.toml and the profile.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::{client, embed};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const BUNDLES: [&str; 2] = ["player", "console"];
/// Names the bundles that a debug build wants, with commas between them.
const WANTED: &str = "PUB_TRIVIA_CLIENT";

pub fn build() -> Result {
    watch(["Leptos.toml", "migrations"]);
    let file: toml::Table = fs::read_to_string("Leptos.toml")?.parse()?;
    let setting = |key: &str| {
        let value = file["package"]["metadata"]["leptos"].get(key).and_then(toml::Value::as_str);
        value.ok_or(format!("Leptos.toml has no {key}"))
    };
    println!("cargo::rustc-env=SITE_ADDR={}", setting("site-addr")?);
    println!("cargo::rustc-env=SITE_PKG_DIR={}", setting("site-pkg-dir")?);

    let release = env::var("PROFILE")? == "release";
    let profile = setting(if release { "lib-profile-release" } else { "lib-profile-dev" })?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let client_target = target_folder(&out).unwrap_or(&out).join("client");
    // A release embeds bundles of its own. Debug builds share theirs, so that tests find those of `./run dev`.
    let site = if release { out.join("site") } else { client_target.join(profile).join("site") };

    let bundles = if release { BUNDLES.to_vec() } else { wanted_bundles()? };
    for bundle in bundles {
        watch(["src", "Cargo.toml", "Cargo.lock"]);
        client::build(bundle, profile, &client_target, &site.join(setting("site-pkg-dir")?), release)?;
    }

    let sources = [setting("style-dir")?, setting("assets-dir")?];
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let folders = [package.join(sources[0]), package.join(sources[1]), site];
    if release {
        watch(sources);
        embed::write_table(&folders, &[], &out)
    } else {
        embed::write_table(&[], &folders, &out)
    }
}

/// Cargo does not name it, but keeps OUT_DIR somewhere under `<target>/<profile>/build`.
fn target_folder(out: &Path) -> Option<&Path> {
    out.ancestors().find(|folder| folder.ends_with("build"))?.parent()?.parent()
}

fn wanted_bundles() -> Result<Vec<&'static str>> {
    let names = env::var(WANTED).unwrap_or_default();
    let names: Vec<_> = names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    if let Some(unknown) = names.iter().find(|name| !BUNDLES.contains(name)) {
        return Err(format!("{WANTED} names `{unknown}`, but the bundles are {}", BUNDLES.join(" and ")).into());
    }
    let wanted: Vec<_> = BUNDLES.into_iter().filter(|bundle| names.contains(bundle)).collect();
    // With every bundle fresh, no other value could ask for more, so `cargo test` after `./run dev` rebuilds nothing.
    if wanted != BUNDLES {
        println!("cargo::rerun-if-env-changed={WANTED}");
    }
    Ok(wanted)
}

fn watch<const N: usize>(paths: [&str; N]) {
    for path in paths {
        println!("cargo::rerun-if-changed={path}");
    }
}
