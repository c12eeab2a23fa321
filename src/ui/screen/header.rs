//! The strip along the top of a scene: where the quiz has got to, how many have answered, and the clock.

use leptos::prelude::*;

use super::{fit::Fit, stage::Show};
use crate::{
    domain::limits,
    ui::messages::{say, screen::Screen},
};

/// `counting` says what the view's count is of.
#[component]
pub fn Header(
    show: Show,
    #[prop(into)] above: Signal<String>,
    #[prop(optional)] heading: String,
    #[prop(default = Screen::Answered)] counting: Screen,
) -> impl IntoView {
    let right = show.part(|view| view.result.as_ref().and_then(|result| result.right));
    let count = show.part(|view| view.count);
    let tally = move || {
        let (label, (count, of)) =
            right.get().map(|right| (Screen::GotIt, right)).or(Some(counting).zip(count.get()))?;
        Some(view! {
            <p class="tv-count" aria-live=right.get().is_none().then_some("off") class:tv-good=right.get().is_some()>
                <b>{format!("{count}/{of}")}</b> " " <span>{say(label)}</span>
            </p>
        })
    };
    let timed = show.part(|view| view.clock.is_some());
    view! {
        <header class="tv-header">
            <Fit>
                <p class="tv-eyebrow" dir="auto">{above}</p>
                {(!heading.is_empty()).then(|| view! { <h1>{heading}</h1> })}
            </Fit>
            {tally}
            {move || timed.get().then(|| view! { <Ring show /> })}
        </header>
    }
}

#[component]
fn Ring(show: Show) -> impl IntoView {
    let clock = show.part(|view| view.clock.unwrap_or_default());
    let paused = Memo::new(move |_| clock.get().paused_at.is_some());
    let left = move || clock.get().left(show.now.get());
    let reading = Memo::new(move |_| clock.get().reading(show.now.get()));
    let spent = move || format!("{:.4}", (left() as f64 / clock.get().total.max(1) as f64).min(1.0) - 1.0);
    let to_pens_down = show.part(|view| view.sheet_open);
    let label = move || match (paused.get(), to_pens_down.get()) {
        (true, _) => Some(Screen::Paused),
        (_, true) => Some(Screen::PensDownIn),
        _ => None,
    };
    view! {
        {move || label().map(|label| view! { <p class="tv-clock-label">{say(label)}</p> })}
        <div class="tv-ring" role="timer" class:tv-paused=paused class:tv-urgent=move || { left() <= limits::CLOCK_URGENT_MS }>
            <svg viewBox="0 0 100 100" aria-hidden="true">
                <circle cx="50" cy="50" r="45" />
                <circle class="tv-arc" cx="50" cy="50" r="45" pathLength="1" stroke-dashoffset=spent />
            </svg>
            <b style=("--digits", move || reading.read().len().to_string())>{reading}</b>
        </div>
    }
}
