//! Opens the browser's print dialog.

use leptos::prelude::*;

#[island]
pub fn PrintButton() -> impl IntoView {
    view! { <button type="button" class="button primary" on:click=|_| _ = window().print()>"Print"</button> }
}
