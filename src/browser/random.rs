//! Random ids. `crypto.randomUUID` does not exist on plain HTTP, but this does.

use leptos::prelude::window;

use crate::domain::ids::RequestId;

pub fn request_id() -> RequestId {
    let mut bytes = [0; 16];
    window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes)).ok();
    RequestId(uuid::Builder::from_random_bytes(bytes).into_uuid())
}
