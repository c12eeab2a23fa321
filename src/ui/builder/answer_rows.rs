//! The list in an answer key: options, spellings, items, pairs or parts.

use leptos::{ev::KeyboardEvent, prelude::*};

use super::{
    commands::chord,
    editor::{Editor, focus},
    field::{Field, hint},
    media,
    question::AFTER_ANSWER,
    upload::Uploader,
};
use crate::domain::{
    draft::{
        Direction, Slot,
        kinds::KindName,
        rows::{self, Cell},
    },
    limits,
    quiz::{Question, option_letter},
};

/// A row's cells, from left to right.
fn cells(kind: KindName) -> &'static [Cell] {
    match kind {
        KindName::Match => &[Cell::Main, Cell::Other],
        KindName::Parts => &[Cell::Other, Cell::Main],
        _ => &[Cell::Main],
    }
}

fn cell_id(row: usize, cell: Cell) -> String {
    format!("row-{row}{}", if cell == Cell::Main { "" } else { "-other" })
}

pub fn first_field(kind: KindName, row: usize) -> String {
    cell_id(row, cells(kind)[0])
}

#[derive(Clone, Copy)]
pub struct Rows {
    pub editor: Editor,
    pub uploader: Uploader,
    pub kind: KindName,
    /// What one row is called, with a capital.
    pub noun: &'static str,
}

impl Rows {
    pub fn view(self, legend: &'static str, advice: &'static str) -> AnyView {
        let count = Memo::new(move |_| rows::count(&self.editor.question.read().kind));
        let is_full = move || count.get() >= rows::most(&self.editor.question.read().kind);
        view! {
            <fieldset class="stack tight">
                <legend>{legend} " " {hint(advice)}</legend>
                <For each=move || 0..count.get() key=|row| *row children=move |row| self.row(row) />
                <div>
                    <button type="button" class="button small quiet" disabled=is_full on:click=move |_| self.add()>
                        {format!("+ Add {}", self.noun.to_lowercase())}
                    </button>
                </div>
            </fieldset>
        }
        .into_any()
    }

    fn row(self, row: usize) -> impl IntoView {
        let editor = self.editor;
        let has_marks = matches!(self.kind, KindName::Choice | KindName::Multi);
        let has_pictures = has_marks || self.kind == KindName::Poll;
        let tag = if has_pictures { option_letter(row).to_string() } else { (row + 1).to_string() };
        let name = format!("{} {tag}", self.noun);
        let is_right = move || rows::is_right(&editor.question.read().kind, row);
        let mark = has_marks.then(|| {
            view! {
                <input type="checkbox" aria-label=format!("{name} is right") title="Right answer (Alt+Enter)"
                    prop:checked=is_right on:change=move |_| self.toggle_right(row) />
            }
        });
        let is_needed =
            move || editor.question.with(|question| rows::count(&question.kind) <= rows::least(&question.kind));
        view! {
            <div class="answer-row" class:is-right=is_right data-slot=has_pictures.then(|| Slot::Option(row).to_string())>
                <label class="answer-tag">{mark}<span>{tag}</span></label>
                <div class="answer-cells">{cells(self.kind).iter().map(|&cell| self.cell(row, cell, &name)).collect_view()}</div>
                <div class="answer-tools">
                    {has_pictures.then(|| media::chooser(self.uploader, Slot::Option(row)))}
                    <button type="button" class="button small quiet" tabindex="-1" aria-label=format!("Move {name} up")
                        title="Move up (Ctrl+↑)" disabled=row == 0 on:click=move |_| self.shift(row, Direction::Up)>"↑"</button>
                    <button type="button" class="button small quiet" aria-label=format!("Remove {name}") title="Remove"
                        disabled=is_needed on:click=move |_| self.remove(row)>"✕"</button>
                </div>
                {has_pictures.then(|| media::slot(editor, self.uploader, Slot::Option(row)))}
            </div>
        }
    }

    fn cell(self, row: usize, cell: Cell, name: &str) -> AnyView {
        let editor = self.editor;
        let read = move || rows::text(&editor.question.read().kind, row, cell);
        let field = Field::new(cell_id(row, cell), read, move |id, text| {
            let write = |question: &mut Question| rows::set_text(&mut question.kind, row, cell, text);
            editor.draft.update(|draft| draft.change_question(Some(id), write));
        });
        let field = field.on_enter(move || self.go_on(row, cell));
        let control = match (self.kind, cell) {
            (KindName::Parts, Cell::Main) => field.bare_lines(Some(format!("{name} answer")), limits::NOTE_CHARS),
            (KindName::Parts, Cell::Other) => {
                field.bare_line(Some(format!("{name} label, if any")), limits::TITLE_CHARS)
            }
            (KindName::Match, Cell::Main) => field.bare_line(Some(format!("{name}, left")), limits::ANSWER_CHARS),
            (KindName::Match, Cell::Other) => field.bare_line(Some(format!("{name}, right")), limits::ANSWER_CHARS),
            _ => field.bare_line(Some(name.into()), limits::ANSWER_CHARS),
        };
        view! { <div on:keydown=move |event| self.keydown(row, &event)>{control}</div> }.into_any()
    }

    fn question(self) -> Question {
        self.editor.question.get_untracked()
    }

    fn keydown(self, row: usize, event: &KeyboardEvent) {
        let question = self.question();
        let is_spare = rows::is_blank(&question, row) && rows::count(&question.kind) > rows::least(&question.kind);
        match chord(event).as_str() {
            "Alt+Enter" => self.toggle_right(row),
            "Ctrl+↑" => self.shift(row, Direction::Up),
            "Ctrl+↓" => self.shift(row, Direction::Down),
            // Not when held down, or it would eat the row above too.
            "Backspace" if is_spare && !event.repeat() => self.remove(row),
            _ => return,
        }
        event.prevent_default();
    }

    /// Enter: to the next cell, to a new row at the end, or from an unused row out of the list.
    fn go_on(self, row: usize, cell: Cell) {
        let question = self.question();
        if let Some(&next) = cells(self.kind).iter().skip_while(|&&passed| passed != cell).nth(1) {
            focus(cell_id(row, next));
        } else if rows::is_blank_from(&question, row) || row + 1 == rows::most(&question.kind) {
            self.editor.change(rows::trim);
            focus(AFTER_ANSWER);
        } else if row + 1 < rows::count(&question.kind) {
            focus(first_field(self.kind, row + 1));
        } else {
            self.add();
        }
    }

    fn add(self) {
        let row = rows::count(&self.question().kind);
        self.editor.change(rows::push);
        focus(first_field(self.kind, row));
    }

    fn remove(self, row: usize) {
        self.editor.change(|question| rows::remove(question, row));
        focus(first_field(self.kind, row.saturating_sub(1)));
    }

    fn shift(self, row: usize, direction: Direction) {
        if let Some(other) = direction.step(row).filter(|&other| other < rows::count(&self.question().kind)) {
            self.editor.change(|question| rows::swap(question, row, other));
            focus(first_field(self.kind, other));
        }
    }

    fn toggle_right(self, row: usize) {
        self.editor.change(|question| rows::toggle_right(&mut question.kind, row));
    }
}
