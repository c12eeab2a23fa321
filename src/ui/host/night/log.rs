//! The log of marks and corrections, each with its Undo.

use leptos::prelude::*;

use super::{desk::desk, fetched::use_fetched};
use crate::{
    api::console::load_corrections, browser::time_of_day::time_of_day, ui::long_list::use_growing,
    views::corrections::LogEntry,
};

#[component]
pub fn Log() -> impl IntoView {
    let desk = desk();
    let page = RwSignal::new(0_usize);
    let fetch = move |page| async move { Ok((page, load_corrections(desk.id, page).await?)) };
    let log = use_fetched(move || page.get(), fetch).value;
    let shown = Memo::new(move |_| log.read().as_ref().map(|(page, _)| *page));
    let pages = Memo::new(move |_| log.read().as_ref().map(|(_, log)| log.pages));
    let entries = Memo::new(move |_| log.get().map_or_default(|(_, log)| log.entries));
    let row = move |LogEntry { id, made_at, words, detail, undone }| {
        let action = match undone {
            true => view! { <span class="badge">"Undone"</span> }.into_any(),
            false => view! { <button class="button small" on:click=move |_| desk.undo(id)>"Undo"</button> }.into_any(),
        };
        view! {
            <li class="row" class:undone=undone>
                <span class="hint number">{time_of_day(made_at)}</span>
                <div class="grow"><p>{words}</p><p class="hint">{move || desk.shows_secrets().then(|| detail.clone())}</p></div>
                {action}
            </li>
        }
    };
    let rows = move || {
        // Each page starts with a few rows.
        shown.get();
        let entries = use_growing(entries);
        view! { <For each=move || entries.get() key=|entry| (entry.id, entry.undone) children=row /> }
    };
    view! {
        <section class="card stack" aria-label="Log of corrections">
            <p class="muted" hidden=move || pages.get() != Some(0)>"Every mark and correction is listed here, and can be undone."</p>
            <ul class="plain-list ruled">{rows}</ul>
            <div class="row" hidden=move || pages.get() <= Some(1)>
                <button class="button" disabled=move || page.get() == 0 on:click=move |_| *page.write() -= 1>"Newer"</button>
                <button class="button" disabled=move || pages.get() <= Some(page.get() + 1) on:click=move |_| *page.write() += 1>"Older"</button>
            </div>
        </section>
    }
}
