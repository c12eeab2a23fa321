//! Pub Trivia. A module imports only from those declared above it; docs/architecture.md has the map.
#![recursion_limit = "512"]

pub mod domain;

pub mod views;

#[cfg(feature = "ssr")]
pub mod formats;

#[cfg(feature = "ssr")]
pub mod https;

#[cfg(feature = "ssr")]
pub mod telemetry;

#[cfg(feature = "ssr")]
mod mutex;

#[cfg(feature = "ssr")]
mod stagger;

#[cfg(feature = "ssr")]
pub mod store;

#[cfg(feature = "ssr")]
pub mod throttle;

#[cfg(feature = "ssr")]
pub mod auth;

#[cfg(feature = "ssr")]
pub mod live;

pub mod api;

pub mod browser;

pub mod ui;

#[cfg(feature = "ssr")]
pub mod http;

#[cfg(feature = "ssr")]
pub mod cli;

/// Called by a page once its WASM has loaded, before each island wakes.
#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    #[cfg(debug_assertions)]
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    leptos::mount::hydrate_islands();
}
