//! The console's own marking and next-step button, on a staff tablet that the host has handed them to.

use leptos::prelude::*;
use uuid::Uuid;

use super::{desk::Desk, marking::MarkingPanel, next::NextBar, outbox::Outbox, toast::ToastLine};
use crate::{
    domain::ids::{Millis, VenueId},
    views::{
        host::{Attention, HostView, NightInfo, Switches},
        staff::Floor,
    },
};

/// Lives as long as one session. `marking` is whether to draw the marking panel now.
#[component]
pub fn HandedOver(night: Memo<Option<Floor>>, marking: Signal<bool>, now: Signal<Millis>) -> impl IntoView {
    let info = night.get_untracked().map(info)?;
    let view = Memo::new(move |_| night.get().and_then(console_view).unwrap_or_default());
    let mut desk = Desk::new(info, None, view, now);
    desk.staff = true;
    provide_context(desk);
    provide_context(Outbox::start(desk));
    let control = Memo::new(move |_| view.read().switches.handover.control);
    Some(view! {
        <Show when=move || marking.get()><MarkingPanel /></Show>
        <div class="console-foot">
            <ToastLine />
            <Show when=move || control.get()><NextBar keys=Signal::stored(false) /></Show>
        </div>
    })
}

/// With nothing that a tablet is not told.
fn info(night: Floor) -> NightInfo {
    NightInfo {
        id: night.id,
        title: night.title,
        team_mode: night.team_mode,
        rounds: (1..=night.round_count).map(|number| format!("Round {number}")).collect(),
        venue_id: VenueId(Uuid::nil()),
        venue_name: String::new(),
        screen_key: String::new(),
        walk_in_code: String::new(),
        quiz_id: None,
        rehearsal: false,
        joker_rounds: Vec::new(),
        tie_break: None,
    }
}

fn console_view(night: Floor) -> Option<HostView> {
    let steering = night.steering?;
    Some(HostView {
        step: steering.step,
        situation: night.situation,
        next: steering.next,
        next_label: steering.next_label,
        switches: Switches { advance_at: steering.advance_at, handover: steering.handover, ..Switches::default() },
        attention: Attention { near_misses: steering.near_misses, ..Attention::default() },
        edits: steering.edits,
        ..HostView::default()
    })
}
