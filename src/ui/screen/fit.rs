//! Shrinking type until it fits, since nothing on the screen may scroll or clip.

use leptos::{html::Div, prelude::*};
use web_sys::HtmlElement;

use crate::browser::resize::on_resize;

/// Halvings of the range of sizes, which leave steps too small to see.
const SEARCH_STEPS: usize = 7;
/// Type shrinks this far to keep a long word in one piece. Below that, the word is broken.
const LEAST_FOR_WHOLE_WORDS: f64 = 0.55;

/// Takes its size from its parent. Its children are sized in `em`, which it makes smaller as far as need be.
#[component]
pub fn Fit(#[prop(optional)] class: &'static str, children: Children) -> impl IntoView {
    let (frame, content) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    Effect::new(move || {
        if let (Some(frame), Some(content)) = (frame.get(), content.get()) {
            shrink(&frame, &content);
            on_resize(&[&frame.clone(), &content.clone()], move || shrink(&frame, &content));
        }
    });
    view! {
        <div class=format!("tv-fit {class}") node_ref=frame>
            <div node_ref=content>{children()}</div>
        </div>
    }
}

fn shrink(frame: &HtmlElement, content: &HtmlElement) {
    let fits_at = |scale: f64| {
        _ = content.style().set_property("font-size", &format!("{scale}em"));
        content.offset_height() <= frame.client_height() && content.scroll_width() <= frame.client_width()
    };
    let largest = |wrap: &str| {
        _ = content.style().set_property("overflow-wrap", wrap);
        if fits_at(1.0) {
            return 1.0;
        }
        let (mut fitting, mut too_large) = (0.0, 1.0);
        for _ in 0..SEARCH_STEPS {
            let middle = f64::midpoint(fitting, too_large);
            *(if fits_at(middle) { &mut fitting } else { &mut too_large }) = middle;
        }
        fitting
    };
    let whole_words = largest("normal");
    fits_at(if whole_words < LEAST_FOR_WHOLE_WORDS { largest("anywhere") } else { whole_words });
}

/// A class that sets longer text smaller from the start, so that it does not shrink its neighbours with it.
pub fn length_class<'a>(texts: impl IntoIterator<Item = &'a String>) -> &'static str {
    match texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0) {
        0..=28 => "tv-short",
        29..=90 => "tv-medium",
        91..=320 => "tv-long",
        _ => "tv-essay",
    }
}
