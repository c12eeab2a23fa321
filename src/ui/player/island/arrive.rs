//! Getting a seat once the page is live: resuming from storage, joining, and waiting for a quiz to open.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlFormElement;

use super::{DOOR_ID, Shared, forms, play};
use crate::{
    api::play::{AskTable, JoinTable, Resume},
    browser::{every, http::call, sleep, storage},
    domain::{error::Code, ids::TableId},
    ui::{messages::phone::Phone, player::seated::Seated},
    views::{
        address::table_path,
        player::{Claim, Phase, SavedPlayer},
    },
};

const RETRY_MS: i32 = 800;
const LOOK_FOR_QUIZ_MS: i32 = 2_000;

pub fn storage_key(table: TableId) -> String {
    format!("pub-trivia:player:{table}")
}

pub fn wake(model: Shared) {
    forms::take_over(model);
    every(LOOK_FOR_QUIZ_MS, move || spawn_local(look_for_quiz(model)));
    let (seated, table_id, table_code) =
        model.with_untracked(|model| (model.seated.is_some(), model.table_id, model.table_code.clone()));
    if seated {
        play::start(model);
    } else if let Some(key) = table_id.map(storage_key) {
        spawn_local(async move {
            let Some(saved) = storage::load::<SavedPlayer>(&key) else { return };
            if !take_seat(model, saved.claim(), table_code).await {
                storage::forget(&key);
            }
        });
    }
    document().body().map(|body| body.set_attribute("data-live", ""));
}

/// The join key makes every retry, and a double tap, the same join.
pub async fn join(model: Shared, form: HtmlFormElement, arguments: JoinTable) {
    model.write().notice = Some(Phone::Joining);
    let seated = match persist(model, || call(arguments.clone())).await {
        Ok(joined) => take_seat(model, joined.claim(), joined.table_code).await,
        Err(_) => false,
    };
    if !seated {
        // The server draws the refusal, with its way forward.
        form.submit().ok();
    }
}

/// False if the claim resolves to nothing.
async fn take_seat(model: Shared, claim: Claim, table_code: String) -> bool {
    let Claim { session_id, participant_id } = claim;
    let resume = Resume { table_code, session_id, participant_id, or_result: Some(true) };
    let Ok(view) = persist(model, || call(resume.clone())).await else { return false };
    if model.with_untracked(|model| model.seated.is_none()) {
        document().get_element_by_id(DOOR_ID).inspect(|door| door.remove());
        model.write().seated = Some(Seated::new(claim, view));
        play::start(model);
    }
    true
}

/// Repeats a call through any fault, saying so meanwhile.
pub async fn persist<T, Call: Future<Output = Result<T, Code>>>(
    model: Shared,
    call: impl Fn() -> Call,
) -> Result<T, Code> {
    loop {
        let outcome = call().await;
        let fault = outcome.as_ref().is_err_and(|code| code.is_fault());
        model.write().notice = fault.then_some(Phone::Reconnecting);
        if !fault {
            return outcome;
        }
        sleep(RETRY_MS).await;
    }
}

async fn look_for_quiz(model: Shared) {
    let (waiting, finished, table_code) = model.with_untracked(|model| {
        let finished = model.seated.as_ref().is_some_and(|seated| seated.view.phase == Phase::Ended);
        (model.awaits_quiz && model.seated.is_none(), finished && !model.next_quiz_is_open, model.table_code.clone())
    });
    if (waiting || finished)
        && !document().hidden()
        && call(AskTable { table_code }).await.is_ok_and(|table| table.open)
    {
        if waiting { reload(model) } else { model.write().next_quiz_is_open = true }
    }
}

/// By GET, even if the page was the reply to a form.
pub fn reload(model: Shared) {
    window().location().replace(&model.with_untracked(|model| table_path(&model.table_code))).ok();
}
