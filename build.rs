//! Builds the browser's side of the server: the WASM bundles, and the assets that a release embeds.
//! The nested build of a bundle runs this script too, without `ssr`, and then it does nothing.

#[cfg(feature = "ssr")]
mod build {
    mod client;
    mod embed;
    pub mod site;
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ssr")]
    if let Err(error) = build::site::build() {
        println!("cargo::error={error}");
        // Only then does Cargo show what the nested compiler said.
        std::process::exit(1);
    }
}
