//! localStorage, where every access can throw or return rubbish, and the game goes on regardless.

use gloo_storage::{LocalStorage, Storage};
use leptos::prelude::window;
use serde::{Serialize, de::DeserializeOwned};

/// gloo-storage throws where the browser does, so each access is tried through web-sys first.
fn usable(key: &str) -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten().filter(|storage| storage.get_item(key).is_ok())
}

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    usable(key).and_then(|_| LocalStorage::get(key).ok())
}

pub fn save(key: &str, value: &impl Serialize) {
    if let (Some(storage), Ok(json)) = (usable(key), serde_json::to_string(value)) {
        storage.set_item(key, &json).ok();
    }
}

pub fn forget(key: &str) {
    usable(key).map(|storage| storage.remove_item(key));
}
