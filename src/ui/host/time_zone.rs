//! The browser's time zone, as a hidden field of a form.

use js_sys::{Intl::DateTimeFormat, Reflect};
use leptos::prelude::*;

#[island]
pub fn TimeZoneField() -> impl IntoView {
    let zone = RwSignal::new(String::new());
    Effect::new(move || {
        let named = Reflect::get(&DateTimeFormat::default().resolved_options(), &"timeZone".into());
        zone.set(named.ok().and_then(|name| name.as_string()).unwrap_or_default());
    });
    view! { <input type="hidden" name="time_zone" prop:value=zone /> }
}
