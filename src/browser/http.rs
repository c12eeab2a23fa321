//! Requests that give up. On a stalled connection a plain fetch would wait for minutes.

use leptos::{prelude::window, server_fn::ServerFn};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, Response};

use crate::domain::error::{Code, Error};

const CALL_PATIENCE_MS: u32 = 5_000;

/// `None` when nothing came back.
pub async fn post(
    path: &str,
    body: &str,
    header: Option<(&str, &str)>,
    patience_ms: u32,
) -> Option<(Response, String)> {
    let (request, headers) = (RequestInit::new(), Headers::new().ok()?);
    for (name, value) in [("content-type", "application/json")].into_iter().chain(header) {
        headers.set(name, value).ok()?;
    }
    request.set_method("POST");
    request.set_headers(&headers);
    request.set_body(&body.into());
    request.set_signal(Some(&AbortSignal::timeout_with_u32(patience_ms)));
    let reply: Response = JsFuture::from(window().fetch_with_str_and_init(path, &request)).await.ok()?.unchecked_into();
    let text = JsFuture::from(reply.text().ok()?).await.ok()?.as_string()?;
    Some((reply, text))
}

/// The code of a reply that is not a success. One that is not ours, such as a proxy's, is a fault.
pub fn code_of(body: &str) -> Code {
    serde_json::from_str::<Error>(body).map_or(Code::Unavailable, |error| error.code)
}

/// Calls a server function with its own argument type. A phone words a refusal from its code.
pub async fn call<Call>(arguments: Call) -> Result<Call::Output, Code>
where
    Call: ServerFn<Output: DeserializeOwned> + Serialize,
{
    let reply = call_path(Call::PATH, serde_json::to_string(&arguments).unwrap_or_default()).await?;
    serde_json::from_str(&reply).map_err(|_| Code::Unavailable)
}

async fn call_path(path: &str, body: String) -> Result<String, Code> {
    let (reply, text) = post(path, &body, None, CALL_PATIENCE_MS).await.ok_or(Code::Unavailable)?;
    if reply.ok() { Ok(text) } else { Err(code_of(&text)) }
}
