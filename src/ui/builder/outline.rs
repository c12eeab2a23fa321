//! The whole quiz, a row for each round and question. Only the rows near the visible ones are drawn.

use std::collections::BTreeSet;

use leptos::{
    ev::{DragEvent, KeyboardEvent},
    html,
    prelude::*,
    task::{spawn_local, tick},
};

use super::{
    check,
    commands::{Command, chord},
    editor::{Editor, FIRST_FIELD, OUTLINE, focus},
};
use crate::{
    browser::resize::on_resize,
    domain::{
        draft::{Direction, Place, kinds::KindName},
        numbering,
        quiz::{Quiz, Round, Scoring, Style},
        text::counted,
    },
};

/// Drawn on each side of the visible rows, so that scrolling shows no gap.
const SPARE_ROWS: usize = 6;
/// Taken to be visible until the list is measured.
const FIRST_ROWS: usize = 30;
/// How far Page Up and Page Down go.
const PAGE_ROWS: usize = 10;

#[derive(Clone, Copy)]
struct Outline {
    editor: Editor,
    rows: Memo<usize>,
    selected: Memo<usize>,
    is_dragging: StoredValue<bool>,
    dragged_over: RwSignal<Option<usize>>,
}

pub fn outline(editor: Editor) -> impl IntoView {
    let rows = Memo::new(move |_| Place::TieBreak.row(editor.draft.read().quiz()) + 1);
    let selected = Memo::new(move |_| editor.draft.with(|draft| draft.place().row(draft.quiz())));
    let outline =
        Outline { editor, rows, selected, is_dragging: StoredValue::new(false), dragged_over: RwSignal::new(None) };
    let list = NodeRef::<html::Div>::new();
    let row_height = move || {
        let all_rows = list.get_untracked()?.first_element_child()?;
        Some(all_rows.get_bounding_client_rect().height() / rows.get_untracked() as f64)
    };
    let visible = RwSignal::new(0..FIRST_ROWS);
    let scrolled = move || {
        if let (Some(list), Some(height)) = (list.get_untracked(), row_height()) {
            let row_at = |offset: i32| (f64::from(list.scroll_top() + offset) / height) as usize;
            visible.set(row_at(0)..row_at(list.client_height()) + 1);
        }
    };
    list.on_load(move |list| on_resize(&[&list], scrolled));
    Effect::new(move || {
        let row = selected.get() as f64;
        spawn_local(async move {
            tick().await;
            if let (Some(list), Some(height)) = (list.get_untracked(), row_height()) {
                let (highest, lowest) = ((row * height) as i32, ((row + 1.0) * height) as i32 - list.client_height());
                list.set_scroll_top(list.scroll_top().max(lowest).min(highest));
                scrolled();
            }
        });
    });
    // The selected row stays however far away it is, for a screen reader and for the end of a drag.
    let drawn = move || {
        let visible = visible.get();
        let near = visible.start.saturating_sub(SPARE_ROWS)..rows.get().min(visible.end + SPARE_ROWS);
        BTreeSet::from_iter(near.chain([selected.get()]))
    };
    view! {
        <div id=OUTLINE class="outline" role="listbox" tabindex="0" aria-label="Rounds and questions" node_ref=list
            aria-activedescendant=move || format!("outline-{}", selected.get())
            on:scroll=move |_| scrolled() on:keydown=move |event| outline.keydown(&event)>
            <div class="outline-rows" role="none" style:height=move || format!("calc({} * var(--row-height))", rows.get())>
                <For each=drawn key=|row| *row children=move |row| outline.row(row) />
            </div>
        </div>
    }
}

impl Outline {
    fn select(self, row: usize) {
        self.editor.draft.update(|draft| draft.select(Place::at_row(draft.quiz(), row).unwrap_or(Place::TieBreak)));
    }

    fn keydown(self, event: &KeyboardEvent) {
        match chord(event).as_str() {
            "↑" => Command::Select(Direction::Up).run(self.editor),
            "↓" => Command::Select(Direction::Down).run(self.editor),
            "PageUp" => self.select(self.selected.get_untracked().saturating_sub(PAGE_ROWS)),
            "PageDown" => self.select(self.selected.get_untracked() + PAGE_ROWS),
            "Home" => self.select(0),
            "End" => self.select(usize::MAX),
            "Enter" => focus(FIRST_FIELD),
            "Delete" | "Backspace" => Command::Delete.run(self.editor),
            _ => return,
        }
        event.prevent_default();
    }

    fn row(self, row: usize) -> impl IntoView {
        let editor = self.editor;
        let place = Memo::new(move |_| Place::at_row(editor.draft.read().quiz(), row).unwrap_or_default());
        let label = Memo::new(move |_| Label::of(place.get(), editor.draft.read().quiz()));
        let problem = Memo::new(move |_| check::problem_at(editor, place.get()));
        let drag_start = move |event: DragEvent| {
            self.select(row);
            self.is_dragging.set_value(true);
            // Safari starts no drag that carries nothing.
            event.data_transfer().and_then(|carried| carried.set_data("text/x-outline-row", "row").ok());
        };
        let drag_over = move |event: DragEvent| {
            if self.is_dragging.get_value() {
                event.prevent_default();
                self.dragged_over.set(Some(row));
            }
        };
        let drag_end = move || {
            self.is_dragging.set_value(false);
            self.dragged_over.set(None);
        };
        let drop = move |_| {
            if self.is_dragging.get_value() {
                let target = place.get_untracked();
                editor.draft.update(|draft| draft.move_onto(target));
            }
            drag_end();
        };
        let is_under_drag = move || self.dragged_over.get() == Some(row);
        view! {
            <div id=format!("outline-{row}") class="outline-row" role="option" style=("--row", row.to_string())
                class:heading=move || !matches!(place.get(), Place::Question(_))
                class:drop-above=move || is_under_drag() && row < self.selected.get()
                class:drop-below=move || is_under_drag() && (row > self.selected.get())
                aria-selected=move || (self.selected.get() == row).to_string()
                aria-posinset=row + 1 aria-setsize=self.rows
                draggable=move || place.get().round().is_some().to_string()
                on:click=move |_| self.select(row) on:dblclick=move |_| focus(FIRST_FIELD)
                on:dragstart=drag_start on:dragover=drag_over on:drop=drop on:dragend=move |_| drag_end()>
                <span class="outline-number">{move || label.get().number}</span>
                <span class="outline-text" dir="auto">{move || label.get().text}</span>
                <span class="outline-detail" class:media-icon=move || label.get().has_media>{move || label.get().detail}</span>
                {move || problem.get().map(|problem| {
                    view! { <span class="outline-problem" role="img" aria-label=problem.clone() title=problem>"!"</span> }
                })}
            </div>
        }
    }
}

#[derive(Clone, PartialEq)]
struct Label {
    number: String,
    text: String,
    detail: String,
    has_media: bool,
}

impl Label {
    fn of(place: Place, quiz: &Quiz) -> Self {
        let or =
            |written: &str, otherwise: &str| if written.trim().is_empty() { otherwise } else { written }.to_owned();
        let round = place.round().and_then(|round| quiz.rounds.get(round));
        let (number, text, detail) = match (place, round, place.question(quiz)) {
            (Place::Question(spot), Some(round), Some(question)) => (
                numbering::number(&round.questions, spot.at).map_or("–".into(), |number| number.to_string()),
                or(&question.prompt, if question.media.is_some() { "Picture or clip" } else { "New question" }),
                KindName::of(&question.kind).label().into(),
            ),
            (Place::Round(at), Some(round), _) => {
                (format!("R{}", at + 1), or(&round.title, "Untitled round"), how_played(round))
            }
            (Place::TieBreak, ..) => {
                ("=".into(), "Tie-break".into(), if quiz.tie_break.is_some() { "" } else { "None" }.into())
            }
            _ => ("★".into(), quiz.name().into(), counted(numbering::count(quiz.questions()), "question")),
        };
        Self { number, text, detail, has_media: place.question(quiz).is_some_and(|question| question.media.is_some()) }
    }
}

fn how_played(round: &Round) -> String {
    let style = match (round.style, round.scoring) {
        (_, Scoring::Wager) => "Wager",
        (Style::Sheet, _) if round.handout => "Handout",
        (Style::Sheet, _) => "Sheet",
        (Style::Timed, Scoring::Speed) => "Speed",
        (Style::Timed, Scoring::Flat) => "Timed",
    };
    format!("{style}{}", if round.break_minutes > 0 { ", then a break" } else { "" })
}
