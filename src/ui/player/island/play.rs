//! A seated phone: following the feed, and getting its answers through.

use std::cell::OnceCell;

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlFormElement;

use super::{
    Shared,
    arrive::{persist, reload, storage_key},
    forms::read,
};
use crate::{
    api::play::{PlaceStake, PlayJoker, SendAnswer},
    browser::{
        clock::{local_now, server_now},
        every,
        feed::{Event, Link},
        http::call,
        release, sleep, storage,
    },
    domain::{
        error::Code,
        ids::{Index, Millis},
        night::Submission,
    },
    ui::{
        card::fields,
        messages::phone::Phone,
        player::{
            action::Action,
            outbox::{Dispatch, State},
            seated::{Seated, forms},
        },
    },
    views::{
        address::table_path,
        player::{Claim, Phase, PlayerView, SavedPlayer},
    },
};

const TICK_MS: i32 = 100;
/// What is typed but not locked in is sent this long before the deadline.
const LAST_MOMENT_MS: Millis = 200;

thread_local! {
    static LINK: OnceCell<Link> = const { OnceCell::new() };
}

fn drafts_key(claim: Claim) -> String {
    format!("pub-trivia:drafts:{}", claim.participant_id)
}

fn claim_of(model: Shared) -> Option<Claim> {
    model.with_untracked(|model| model.seated.as_ref().map(|seated| seated.claim))
}

fn card_form(index: Index) -> Option<HtmlFormElement> {
    document().get_element_by_id(&fields::form_id(index)).map(JsCast::unchecked_into)
}

/// Changes the seat, and then keeps storage and the forms in step with it.
fn change(model: Shared, edit: &mut dyn FnMut(&mut Seated)) {
    let mut model = model.write();
    let Some(seated) = &mut model.seated else { return };
    edit(seated);
    match &seated.outbox.unfinished()[..] {
        [] => storage::forget(&drafts_key(seated.claim)),
        drafts => storage::save(&drafts_key(seated.claim), &drafts),
    }
    for (index, _) in forms(&seated.view) {
        if let Some((form, answer)) = card_form(index).zip(seated.entry(index).answer) {
            fields::fill(&form, &answer);
        }
    }
}

pub fn start(model: Shared) {
    let Some(claim) = claim_of(model) else { return };
    change(model, &mut |seated| {
        seated.outbox.0 = storage::load(&drafts_key(claim)).unwrap_or_default();
        // Whatever was typed before the WASM arrived is newer than anything stored.
        let held = forms(&seated.view).filter_map(|(index, _)| match read(&card_form(index)?, None)? {
            Action::Answer(held) => Some(held),
            _ => None,
        });
        for held in held.filter(|held| !held.answer.is_blank()).collect::<Vec<_>>() {
            if !seated
                .view
                .you
                .written
                .iter()
                .any(|written| written.index == held.index && written.answer == held.answer)
            {
                seated.edit(held, false, local_now());
            }
        }
    });
    remember(model);
    let hello = serde_json::to_string(&claim).unwrap_or_default();
    LINK.with(|link| _ = link.get_or_init(|| Link::open("play", hello, move |event| hear(model, event))));
    every(TICK_MS, move || send_what_is_due(model));
}

fn hear(model: Shared, event: Event) {
    match event {
        Event::View(text) => {
            let (mut view, before) = (release::read_view::<PlayerView>(&text), on_show(model));
            change(model, &mut |seated| view.take().into_iter().for_each(|view| seated.show(view)));
            remember(model);
            // A refusal was about the view before this one.
            model.write().notice = None;
            match (before, on_show(model)) {
                (before, after) if before == after => {}
                (Some((Phase::Question, _)), Some((Phase::Question, index))) => spawn_local(bring_into_view(index)),
                _ => spawn_local(bring_into_view(None)),
            }
        }
        Event::Ack(ack) => change(model, &mut |seated| {
            seated.outbox.settle(ack.ack.unwrap_or_default(), None, ack.code.map_or(Ok(ack.revision), Err));
        }),
        Event::Online(online) => model.write().notice = (!online).then_some(Phone::Reconnecting),
        Event::Refused(_) => {
            model.with_untracked(|model| model.table_id).inspect(|&table| storage::forget(&storage_key(table)));
            reload(model);
        }
    }
}

fn on_show(model: Shared) -> Option<(Phase, Option<Index>)> {
    model.with_untracked(|model| model.seated.as_ref().map(|seated| (seated.view.phase, seated.view.index)))
}

/// A new scene starts at its top. A sheet that has grown moves to its new question, unless someone is typing.
async fn bring_into_view(grown_to: Option<Index>) {
    // Until then, it has not been drawn.
    sleep(0).await;
    match grown_to.and_then(card_form) {
        Some(_) if document().query_selector("input[maxlength]:focus").is_ok_and(|typing| typing.is_some()) => {}
        Some(newest) => newest.scroll_into_view(),
        None => window().scroll_to_with_x_and_y(0.0, 0.0),
    }
}

/// Saves the claim under the team's table, following the team to a new table or code.
fn remember(model: Shared) {
    let model = &mut *model.write();
    let Some(Seated { claim, view, .. }) = &model.seated else { return };
    if let Some(table) = view.you.table.as_ref().filter(|table| table.code != model.table_code) {
        (model.table_id, model.table_code) = (Some(table.id), table.code.clone());
        let address = table_path(&table.code);
        window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address))).ok();
    }
    let saved = SavedPlayer {
        session_id: claim.session_id,
        participant_id: claim.participant_id,
        player_name: view.you.name.clone(),
    };
    model.table_id.inspect(|&table| storage::save(&storage_key(table), &saved));
}

pub fn edit(model: Shared, held: Submission, submitted: bool) {
    let mut sends_nothing = submitted && held.answer.is_blank();
    change(model, &mut |seated| {
        sends_nothing &= seated.view.room.sheet.is_none();
        seated.edit(held.clone(), submitted, local_now());
    });
    if model.with_untracked(|model| model.notice != Some(Phone::Reconnecting)) {
        model.write().notice = sends_nothing.then_some(Phone::AnswerFirst);
    }
    send_what_is_due(model);
}

fn send_what_is_due(model: Shared) {
    let mut due = Vec::new();
    model.maybe_update(|model| {
        let Some(Seated { view, outbox, .. }) = &mut model.seated else { return false };
        let last_moment = view
            .room
            .clock
            .is_some_and(|clock| clock.paused_at.is_none() && clock.left(server_now()) <= LAST_MOMENT_MS);
        if let Some(index) = view.index.filter(|_| last_moment) {
            outbox.lock_in_what_is_typed(index);
        }
        due = outbox.take_due(local_now());
        !due.is_empty()
    });
    for Dispatch { submission, by_post } in due {
        let frame = serde_json::to_string(&submission).unwrap_or_default();
        if by_post || !LINK.with(|link| link.get().is_some_and(|link| link.send(&frame))) {
            spawn_local(post(model, submission));
        }
    }
}

async fn post(model: Shared, sent: Submission) {
    let Some(Claim { session_id, participant_id }) = claim_of(model) else { return };
    let Submission { index, answer, attempt, revision } = sent.clone();
    let outcome = call(SendAnswer { session_id, participant_id, index, answer, attempt, revision }).await;
    change(model, &mut |seated| seated.outbox.settle(index, Some(&sent), outcome.map(|answered| answered.revision)));
}

pub fn dismiss_losses(model: Shared) {
    change(model, &mut |seated| seated.outbox.0.retain(|draft| draft.state != State::Lost));
}

/// Plays a joker or places a stake.
pub async fn choose(model: Shared, choice: Action) {
    let Some(Claim { session_id, participant_id }) = claim_of(model) else { return };
    let attempt = async || match choice {
        Action::Joker { round } => call(PlayJoker { session_id, participant_id, round }).await,
        Action::Stake { index, points } => call(PlaceStake { session_id, participant_id, index, points }).await,
        _ => Err(Code::InvalidInput),
    };
    if persist(model, attempt).await.is_err() {
        model.write().notice = Some(Phone::Refused);
    }
}
