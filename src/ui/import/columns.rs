//! Lets the host say which column is which.

use leptos::prelude::*;

use crate::views::import::{Assignment, Column, Role, Table};

#[component]
pub fn Columns(tables: Memo<Vec<Table>>, assign: Callback<Assignment>) -> impl IntoView {
    let count = Memo::new(move |_| tables.read().len());
    let table = move |at: usize| {
        let table = Memo::new(move |_| tables.read().get(at).cloned().unwrap_or_default());
        view! { <TableColumns table assign is_alone=count.get_untracked() == 1 /> }
    };
    move || (0..count.get()).map(table).collect_view()
}

/// The controls outlive each new preview, so that they keep the keyboard's focus.
#[component]
fn TableColumns(table: Memo<Table>, assign: Callback<Assignment>, is_alone: bool) -> impl IntoView {
    let Table { name, assignment, .. } = table.get_untracked();
    let is_open = is_alone || assignment.table == 0;
    let chosen = RwSignal::new(assignment);
    let change = move |edit: &dyn Fn(&mut Assignment)| {
        chosen.update(edit);
        assign.run(chosen.get_untracked());
    };
    let column = move |column: Column| {
        let at = column.at;
        let role = chosen.read_untracked().roles.get(at).copied().unwrap_or_default();
        let options = Role::LABELS.map(|(its, label)| view! { <option selected=its == role>{label}</option> });
        let choose = move |event| {
            let picked = event_target_value(&event);
            let role = Role::LABELS.into_iter().find(|(_, label)| *label == picked).unwrap_or_default().0;
            change(&|assignment| assignment.give(at, role));
        };
        let role = move || chosen.read().roles.get(at).copied().unwrap_or_default();
        let label = move || Role::LABELS.into_iter().find(|(its, _)| *its == role()).unwrap_or_default().1;
        view! {
            <div class="import-column" class:unused=move || role() == Role::Ignore>
                <label class="field">
                    <span><span class="muted">"Column " {column.letter} " "</span> {column.heading}</span>
                    <select prop:value=label on:change=choose>{options}</select>
                </label>
                <ul class="plain-list small">
                    {column.examples.into_iter().map(|example| view! { <li dir="auto">{example}</li> }).collect_view()}
                </ul>
            </div>
        }
    };
    let set_headed = move |event| change(&|assignment| assignment.headed = event_target_checked(&event));
    view! {
        <details class="card" open=is_open>
            <summary>{if is_alone { "Columns".into() } else { format!("Columns of “{name}”") }}</summary>
            <div class="import-columns">
                <For each=move || table.get().columns key=Column::clone children=column />
            </div>
            <label class="check">
                <input type="checkbox" checked=chosen.read_untracked().headed on:change=set_headed />
                "The table starts with a row of headings"
            </label>
        </details>
    }
}
