//! The forms for the quiz as a whole, a round and the tie-break.

use leptos::prelude::*;

use super::{
    commands::Command,
    editor::{Editor, FIRST_FIELD, afresh, focus},
    field::{Field, Value},
    links,
};
use crate::domain::{
    draft::{Place, Spot},
    limits,
    quiz::{Round, Scoring, Style, TieBreak},
};

pub fn quiz(editor: Editor) -> AnyView {
    let read = move || editor.draft.read().quiz().title.clone();
    let title = Field::new(FIRST_FIELD, read, move |_, title| editor.draft.update(|draft| draft.set_title(title)));
    let title = title.on_enter(move || go_to_or(editor, Place::Round(0), Command::AddRound));
    view! {
        {title.hint("Press Enter to go on to the first round.").line("Quiz title", limits::TITLE_CHARS)}
        {move || links::print_and_export(editor.quiz_id.get())}
    }
    .into_any()
}

fn go_to_or(editor: Editor, place: Place, make_it: Command) {
    let exists = place.exists(editor.draft.read_untracked().quiz());
    if exists { editor.go_to(place) } else { make_it.run(editor) }
}

pub fn round(editor: Editor) -> AnyView {
    let first_question = Place::Question(Spot { round: editor.place.get_untracked().round().unwrap_or(0), at: 0 });
    let title =
        editor.round_field(FIRST_FIELD, |round| &mut round.title).hint("Teams see it when they choose their joker.");
    let style = Field::new(
        "style",
        move || editor.round.read().style,
        move |id, style| {
            // Only a sheet can be a handout, and only a timed question has a speed.
            let fit = |round: &mut Round| {
                round.style = style;
                round.handout &= style == Style::Sheet;
                if (style, round.scoring) == (Style::Sheet, Scoring::Speed) {
                    round.scoring = Scoring::Flat;
                }
            };
            editor.draft.update(|draft| draft.change_round(Some(id), fit));
        },
    );
    let chosen = style.value;
    let read_minutes = |typed: &str| {
        if typed.is_empty() {
            Some(0)
        } else {
            typed.trim().parse().ok().filter(|minutes| *minutes <= limits::BREAK_MINUTES)
        }
    };
    let minutes = editor.round_field("break", |round| &mut round.break_minutes).hint("0 for no break.");
    view! {
        {title.on_enter(move || go_to_or(editor, first_question, Command::AddQuestion)).line("Round title", limits::TITLE_CHARS)}
        <div class="stack tight">
            {style.one_of("Style", vec![(Style::Timed, "Timed"), (Style::Sheet, "Answer sheet")])}
            <span class="hint">{move || match chosen.get() {
                Style::Timed => "Each question has its own countdown and its own reveal.",
                Style::Sheet => "Teams can change their answers until pens-down. Then you mark and reveal them.",
            }}</span>
        </div>
        {afresh(move || chosen.get() == Style::Sheet, move |is_sheet| scoring(editor, is_sheet))}
        {minutes.parsed("Break afterwards, in minutes", format!("Write 0 to {}.", limits::BREAK_MINUTES), read_minutes, u32::to_string)}
    }
    .into_any()
}

fn scoring(editor: Editor, is_sheet: bool) -> AnyView {
    let handout = editor
        .round_field("handout", |round| &mut round.handout)
        .hint("Every question appears at once, as in a picture round.");
    let mut choices = vec![(Scoring::Flat, "Flat"), (Scoring::Speed, "Speed"), (Scoring::Wager, "Wager")];
    choices.retain(|(scoring, _)| !is_sheet || *scoring != Scoring::Speed);
    view! {
        {is_sheet.then(|| handout.switch("Handout"))}
        <div class="stack tight">
            {editor.round_field("scoring", |round| &mut round.scoring).one_of("Scoring", choices)}
            <span class="hint">{move || match editor.round.read().scoring {
                Scoring::Flat => "A right answer gets the question's points.",
                Scoring::Speed => "Full points at once, falling to half at the deadline.",
                Scoring::Wager => "Before each question a team stakes up to its points, then wins or loses the stake.",
            }}</span>
        </div>
    }
    .into_any()
}

pub fn tie_break(editor: Editor) -> AnyView {
    let prompt = tie_break_field(editor, FIRST_FIELD, |tie_break| &mut tie_break.prompt).on_enter(|| focus("answer"));
    view! {
        <p class="muted">"Offered if teams finish level. The nearest number wins, and no points are added."</p>
        {prompt.lines("Question", limits::PROMPT_CHARS)}
        {tie_break_field(editor, "answer", |tie_break| &mut tie_break.value).number("Answer")}
    }
    .into_any()
}

fn tie_break_field<T: Value>(editor: Editor, id: &str, find: fn(&mut TieBreak) -> &mut T) -> Field<T> {
    let read = move || find(&mut editor.draft.read().quiz().tie_break.clone().unwrap_or_default()).clone();
    Field::new(id, read, move |id, value| {
        editor.draft.update(|draft| draft.change_tie_break(id, |tie_break| *find(tie_break) = value));
    })
}
