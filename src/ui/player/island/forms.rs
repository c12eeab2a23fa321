//! Taking over the page's forms, which until now have posted back to it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, FormData, HtmlFormElement, HtmlInputElement, SubmitEvent};

use super::{Shared, arrive, play};
use crate::{
    api::play::JoinTable,
    browser::listen,
    ui::{card::fields::Fields, player::action::Action},
};

pub fn take_over(model: Shared) {
    listen("submit", move |event| {
        event.prevent_default();
        hear(model, &event, true);
    });
    listen("input", move |event| _ = hear(model, &event, false));
}

/// What `form` asks for, with the button that submitted it.
pub fn read(form: &HtmlFormElement, button: Option<HtmlInputElement>) -> Option<Action> {
    let data = FormData::new_with_form(form).ok()?;
    button.map(|button| data.append_with_str(&button.name(), &button.value()));
    Action::read(&Fields(&|name| data.get_all(name).iter().filter_map(|value| value.as_string()).collect()))
}

fn hear(model: Shared, event: &Event, submitted: bool) -> Option<()> {
    let form: HtmlFormElement =
        event.target()?.unchecked_into::<web_sys::Element>().closest("form").ok()??.unchecked_into();
    let button = submitted.then(|| event.unchecked_ref::<SubmitEvent>().submitter()).flatten();
    match read(&form, button.map(JsCast::unchecked_into))? {
        Action::Answer(held) => play::edit(model, held, submitted),
        _ if !submitted => {}
        Action::Join { name, join_key, own_table } => {
            let table_code = model.with_untracked(|model| model.table_code.clone());
            spawn_local(arrive::join(
                model,
                form,
                JoinTable { table_code, name, join_key, own_table: Some(own_table) },
            ));
        }
        Action::MoveHere => form.submit().ok()?,
        Action::Dismiss => play::dismiss_losses(model),
        choice @ (Action::Joker { .. } | Action::Stake { .. }) => spawn_local(play::choose(model, choice)),
    }
    Some(())
}
