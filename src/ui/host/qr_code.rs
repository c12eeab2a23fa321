//! A QR code that the server has drawn.

use leptos::prelude::*;

pub fn qr_code(label: &'static str, svg: String) -> impl IntoView {
    view! { <div class="qr" role="img" aria-label=label inner_html=svg></div> }
}
