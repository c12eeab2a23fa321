//! Posts the host's file, which the browser reads from disk each time.

use js_sys::{Array, encode_uri_component};
use leptos::prelude::window;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, RequestInit, Response};

use crate::{
    domain::{
        error::{Code, Result},
        limits,
    },
    views::import::{Choices, file_too_large},
};

pub fn text_blob(text: &str) -> Option<Blob> {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).ok()
}

pub async fn send<T: DeserializeOwned>(path: &str, file: &Blob, choices: &Choices) -> Result<T> {
    if file.size() > limits::IMPORT_FILE_BYTES as f64 {
        return Err(file_too_large());
    }
    let choices = encode_uri_component(&serde_json::to_string(choices).unwrap_or_default());
    let reply = post(&format!("{path}?choices={choices}"), file).await.ok();
    let decoded = reply.and_then(|(is_ok, body)| match is_ok {
        true => serde_json::from_str(&body).ok().map(Ok),
        false => serde_json::from_str(&body).ok().map(Err),
    });
    // A browser also refuses to send a file that was saved again after it was chosen.
    let unsent = "The file did not reach the server. Check the connection, or choose the file again if it has changed.";
    decoded.unwrap_or_else(|| Err(Code::Unavailable.because(unsent)))
}

async fn post(url: &str, file: &Blob) -> Result<(bool, String), JsValue> {
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_body(file);
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(url, &request)).await?.unchecked_into();
    Ok((response.ok(), JsFuture::from(response.text()?).await?.as_string().unwrap_or_default()))
}
