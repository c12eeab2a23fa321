//! The one island on a phone. It draws a seated player, and takes over the page's forms once it is live.

mod arrive;
mod forms;
mod play;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    action,
    outbox::{Draft, State},
    scenes::{form, link, scene, title},
    seated::{self, Seated},
};
use crate::{
    browser::{clock::use_now, release},
    domain::{
        ids::{Millis, TableId},
        limits,
    },
    ui::{
        card::{
            Placing, card_form,
            parts::{button, group, line},
        },
        messages::{phone::Phone, say, say_with},
    },
    views::{
        address::table_path,
        card::Card,
        player::{Claim, Phase, PlayerView},
    },
};

/// The id of the server-drawn join form or waiting notice, which goes when the phone gets a seat.
pub const DOOR_ID: &str = "door";

/// What the page knew when it was drawn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arrival {
    pub table_code: String,
    /// `None` at a walk-in code.
    pub table_id: Option<TableId>,
    /// Whether the venue has a session to join.
    pub open: bool,
    /// Where teammates can type a code.
    pub join_address: String,
    pub now: Millis,
    /// An island encodes its props in the browser too, to no purpose. This keeps that code out of the bundle.
    #[cfg_attr(not(feature = "ssr"), serde(skip_serializing))]
    pub seat: Option<(Claim, PlayerView)>,
}

struct Model {
    table_code: String,
    table_id: Option<TableId>,
    join_address: String,
    seated: Option<Seated>,
    /// Said above everything else.
    notice: Option<Phone>,
    /// The page is waiting for a session that has not opened.
    awaits_quiz: bool,
    next_quiz_is_open: bool,
}

impl Model {
    /// Whether a reload would be noticed, or could lose something on a phone with no storage.
    fn is_busy(&self) -> bool {
        let Some(Seated { view, outbox, .. }) = &self.seated else {
            return self.notice.is_some() || release::holds_typing("input[name=name]");
        };
        let in_a_lull = matches!(view.phase, Phase::Lobby | Phase::Standings | Phase::Break | Phase::Ended);
        let is_free = in_a_lull && self.notice.is_none() && outbox.unfinished().is_empty();
        !is_free && !release::is_out_of_step()
    }
}

type Shared = RwSignal<Model>;

#[island]
pub fn Player(arrival: Arrival) -> impl IntoView {
    let Arrival { table_code, table_id, open, join_address, now, seat } = arrival;
    let seated = seat.map(|(claim, view)| Seated::new(claim, view));
    let awaits_quiz = !open && seated.is_none();
    let model = RwSignal::new(Model {
        table_code,
        table_id,
        join_address,
        seated,
        notice: None,
        awaits_quiz,
        next_quiz_is_open: false,
    });
    let now = use_now(now);
    Effect::new(move || {
        untrack(|| arrive::wake(model));
        release::keep_current(limits::RELEASE_IDLE_MS, move || model.read().is_busy());
    });

    let clock = move || model.read().seated.as_ref().and_then(|seated| seated.view.room.clock);
    let clock_class = move || match clock() {
        None => "clock none",
        Some(clock) if clock.total == 0 => "clock long",
        Some(clock) if clock.left(now.get()) <= limits::CLOCK_URGENT_MS => "clock urgent",
        Some(_) => "clock",
    };
    let on_sheet = move || model.read().seated.as_ref().is_some_and(|seated| seated.view.room.sheet.is_some());
    let reading = move || match clock() {
        Some(clock) if clock.paused_at.is_some() => format!("{} · {}", say(Phone::Paused), clock.reading(now.get())),
        Some(clock) if on_sheet() => format!("{} {}", say(Phone::PensDownIn), clock.reading(now.get())),
        clock => clock.map_or_default(|clock| clock.reading(now.get())),
    };
    // The clock itself would be read out every second.
    let warning = move || match clock() {
        Some(clock) if clock.paused_at.is_some() => say(Phone::Paused),
        Some(clock) if clock.total > limits::CLOCK_WARNING_MS && clock.left(now.get()) <= limits::CLOCK_WARNING_MS => {
            say(Phone::TimeRunningOut)
        }
        _ => String::new(),
    };
    let width = move || {
        format!("width:{}%", clock().map_or(0, |clock| 100 * clock.left(now.get()) / clock.total.max(1)).min(100))
    };
    let cards = move || model.read().seated.as_ref().map_or_default(placed_cards);
    let card = move |(card, placing): (Card, Placing)| {
        let index = placing.index;
        let entry =
            move || model.try_read().and_then(|model| Some(model.seated.as_ref()?.entry(index))).unwrap_or_default();
        card_form(card, placing, entry)
    };
    view! {
        <header>
            <div aria-live="polite">{move || banner(&model.read())}</div>
            <div class=clock_class role="timer"><p>{reading}</p><div><div style=width></div></div></div>
            <p class="spoken" aria-live="polite">{warning}</p>
        </header>
        <div aria-live="polite">{move || body(&model.read())}</div>
        <div class="cards" aria-live="polite">
            <For each=cards key=|(card, placing)| (placing.index, card.reruns) children=card />
        </div>
    }
}

fn media_path(seated: &Seated) -> String {
    format!("/media/{}/", seated.claim.session_id)
}

fn placed_cards(seated: &Seated) -> Vec<(Card, Placing)> {
    let (of, on_sheet) = (seated.view.room.of, seated.view.room.sheet.is_some());
    let place =
        |(index, card): (_, &Card)| (card.clone(), Placing { index, of, on_sheet, media_path: media_path(seated) });
    seated::forms(&seated.view).map(place).collect()
}

fn banner(model: &Model) -> AnyView {
    let mut parts = Vec::new();
    if let Some(Seated { view, .. }) = &model.seated {
        let round = if view.room.cards.is_empty() { String::new() } else { view.room.title.clone() };
        parts.push(group("bar", vec![title(view.you.name.clone()), line("q-hint", round)]));
        parts.extend((!view.room.message.is_empty()).then(|| line("notice message", view.room.message.clone())));
    }
    parts.extend(model.notice.map(|notice| line("notice passing", say(notice))));
    group("banner", parts)
}

fn body(model: &Model) -> AnyView {
    let Some(seated) = &model.seated else { return group("scene", Vec::new()) };
    let lost = seated.outbox.0.iter().filter(|draft| draft.state == State::Lost);
    let words = |draft: &Draft| match draft.number {
        0 => draft.words.clone(),
        number => say_with(Phone::LostAnswer, &[&number, &draft.words]),
    };
    let mut lost: Vec<AnyView> = lost.map(|draft| line("answer", words(draft))).collect();
    let mut parts = Vec::new();
    if !lost.is_empty() {
        lost.insert(0, line("notice", say(Phone::NotSent)));
        lost.push(button(Phone::Dismiss));
        parts.push(form(action::DISMISS, lost));
    }
    let here = table_path(&model.table_code);
    parts.extend(model.next_quiz_is_open.then(|| link("q-send", here.clone(), Phone::NextQuiz)));
    parts.push(scene(&seated.view, &media_path(seated), &model.join_address));
    parts.push(link("aside refresh", here, Phone::Refresh));
    group("scene", parts)
}
