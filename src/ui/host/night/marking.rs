//! Marking: a question at a time, with identical answers on one row.

use std::sync::Arc;

use leptos::{
    ev,
    html::Li,
    prelude::*,
    task::{spawn_local, tick},
};

use super::{
    desk::{Desk, Popup, Toast, desk},
    marker::{Listed, Marker},
    question_actions::QuestionActions,
};
use crate::{
    api::{quizzes::accept_spelling, session},
    domain::{limits::MARKING_ROWS, marking::Verdict, text::counted},
    ui::{
        host::names::first_few,
        pager::{page_with, pager},
    },
    views::{
        corrections::{key_in_words, verdict_word},
        marking::{AnswerGroup, MarkingRound, SpellingOf},
        state::Done,
    },
};

const VERDICTS: [(Verdict, &str); 3] = [(Verdict::Right, "Right"), (Verdict::Half, "Half"), (Verdict::Wrong, "Wrong")];

#[component]
pub fn AcceptAll() -> impl IntoView {
    let desk = desk();
    let waiting = desk.pick(|view| view.attention.near_misses);
    let accept = move |_| {
        let id = desk.request_id();
        let done = Toast::Done { words: "Every suggestion is accepted.".into(), undo: Some(id) };
        desk.send(session::accept_suggestions(desk.id, id), Some(done));
    };
    view! { <button class="button small" disabled=move || waiting.get() == 0 on:click=accept>"Accept all suggestions"</button> }
}

#[component]
pub fn MarkingPanel() -> impl IntoView {
    let (desk, marker) = (desk(), Marker::new());
    Effect::new(move || {
        let keys = window_event_listener(ev::keydown, move |event| {
            if desk.popup.with_untracked(Option::is_none) {
                marker.on_key(&event);
            }
        });
        on_cleanup(move || keys.remove());
    });
    let any = Memo::new(move |_| marker.marking.read().as_ref().map(|marking| marking.round.is_some()));
    move || {
        match any.get() {
        None => view! { <p class="muted">"Loading…"</p> }.into_any(),
        Some(false) => view! { <p class="empty">"Nothing to mark yet. Answers appear here as teams write, or when a timed question closes."</p> }.into_any(),
        Some(true) => view! { <div class="marking" tabindex="-1"><Overview marker /><OpenQuestion marker /></div> }.into_any(),
    }
    }
}

fn count_chip(count: usize) -> impl IntoView {
    (count > 0).then(|| view! { <span class="count" aria-hidden="true">{count}</span> })
}

/// The rounds, the chosen round's questions, and how much is left.
#[component]
fn Overview(marker: Marker) -> impl IntoView {
    let desk = desk();
    let rounds =
        Memo::new(move |_| marker.marking.read().iter().flat_map(|marking| marking.rounds.clone()).collect::<Vec<_>>());
    let open = Memo::new(move |_| Some(marker.question.read().as_ref()?.asked.index));
    let left = Memo::new(move |_| marker.listed.read().iter().map(|one| one.near_misses).sum::<usize>());
    let round = move |MarkingRound { round, near_misses }| {
        view! {
            <button class="button small" title=desk.round_name(round) aria-pressed=(marker.round.get() == Some(round)).to_string()
                on:click=move |_| marker.round.set(Some(round))>
                {format!("Round {}", round + 1)} {count_chip(near_misses)}
            </button>
        }
    };
    let question = move |Listed { index, number, near_misses }| {
        view! {
            <button class="button small" aria-pressed=(open.get() == Some(index)).to_string()
                on:click=move |_| marker.open(index)>
                <span class="visually-hidden">"Question "</span> {number} {count_chip(near_misses)}
            </button>
        }
    };
    let status = move || match (marker.outbox.stuck(), left.get()) {
        (0, 0) => "No near misses left in this round".into(),
        (0, left) => format!("{} left in this round", counted(left, "near miss")),
        (stuck, _) => format!("{} not sent yet. Keep this page open.", counted(stuck, "mark")),
    };
    view! {
        <section class="card stack overview" aria-label="What to mark">
            <div class="chips" role="group" aria-label="Rounds">{move || rounds.get().into_iter().map(round).collect_view()}</div>
            <div class="chips numbers" role="group" aria-label="Questions">{move || marker.listed.get().into_iter().map(question).collect_view()}</div>
            <p class="left" role="status" class:done=move || left.get() == 0 && marker.outbox.stuck() == 0>{status}</p>
            <div class="row tight">
                <button class="button small seek" disabled=move || left.get() == 0 on:click=move |_| _ = marker.seek_near_miss()>"Next near miss"</button>
                <AcceptAll />
            </div>
            <p class="hint keys legend">
                <span><kbd>"R"</kbd> " right"</span> <span><kbd>"H"</kbd> " half"</span> <span><kbd>"W"</kbd> " wrong"</span>
                <span><kbd>"Enter"</kbd> " as suggested"</span> <span><kbd>"↑"</kbd> <kbd>"↓"</kbd> " answer"</span>
                <span><kbd>"←"</kbd> <kbd>"→"</kbd> " question"</span>
            </p>
        </section>
    }
}

#[component]
fn OpenQuestion(marker: Marker) -> impl IntoView {
    let desk = desk();
    let heading = Memo::new(move |_| {
        marker.question.read().as_ref().map(|open| (open.asked.clone(), open.key.clone(), open.notes.clone()))
    });
    let count = Memo::new(move |_| marker.question.read().as_ref().map_or(0, |open| open.groups.len()));
    let head = move || {
        heading.get().map(|(asked, key, notes)| {
            let (place, prompt, answer) = (asked.place.clone(), asked.prompt.clone(), key_in_words(&key));
            let fix = Popup::Key(Box::new((asked.clone(), key)));
            view! {
                <div class="row spread tight">
                    <h2 class="eyebrow">{place}</h2>
                    <div class="row tight" hidden=desk.staff>
                        <button class="button small quiet" on:click=move |_| desk.open(fix.clone())>"Fix the key"</button>
                        <QuestionActions asked />
                    </div>
                </div>
                <p class="prompt" dir="auto">{prompt}</p>
                <p class="notice success answer-line" dir="auto">{answer}</p>
                {(!notes.is_empty()).then(|| view! { <p class="aside"><b>"Notes: "</b> {notes}</p> })}
            }
        })
    };
    // The page is the one that the cursor is on.
    let page = Memo::new(move |_| page_with(marker.cursor.get(), MARKING_ROWS, count.get()));
    // The next question reuses the rows, but for the cursor's, which takes the focus afresh and so is read out.
    let index = Memo::new(move |_| marker.question.read().as_ref().map_or(0, |open| open.asked.index));
    let opened_at = Memo::new(move |_| (index.get(), marker.cursor.get_untracked()));
    let places = move || {
        let (index, first) = opened_at.get();
        page.get().map(move |row| ((row == first).then_some(index), row))
    };
    let turn_to = move |row| marker.cursor.set(page_with(row, MARKING_ROWS, count.get()).start);
    view! {
        <section class="card stack tight" aria-label="The question being marked">
            {head}
            <ul class="plain-list answers" aria-label="Answers">
                <For each=places key=|place| *place children=move |(_, row)| answer_row(desk, marker, row) />
            </ul>
            {pager(["Previous answers", "More answers"], page, count, turn_to)}
            <p class="muted" hidden=move || count.get() != 0>"There are no answers to mark."</p>
        </section>
    }
}

/// What a row's buttons and colours show.
#[derive(Clone, Copy, Default, PartialEq)]
struct Judged {
    verdict: Option<Verdict>,
    suggestion: Option<Verdict>,
    waits: bool,
    /// No team gives this answer any more.
    gone: bool,
}

impl Judged {
    fn of(group: &AnswerGroup) -> Self {
        Self { verdict: group.verdict, suggestion: group.suggestion, waits: group.waits(), gone: group.count == 0 }
    }
}

fn answer_row(desk: Desk, marker: Marker, row: usize) -> impl IntoView {
    let group = Memo::new(move |_| marker.question.read().as_ref()?.groups.get(row).cloned());
    let at_cursor = Memo::new(move |_| marker.cursor.get() == row);
    let element = NodeRef::<Li>::new();
    // The focus follows the cursor, which scrolls it into view and reads it out.
    Effect::new(move || {
        let Some(element) = element.get().filter(|_| at_cursor.get()) else { return };
        spawn_local(async move {
            // Focusing lays the page out, so it waits for the other rows.
            tick().await;
            element.focus().ok();
        });
    });
    // Drawn by themselves: restyling buttons is slow, and most rows' stay the same from one question to the next.
    let judged = Memo::new(move |_| group.read().as_deref().map_or_default(Judged::of));
    let buttons = move || {
        let Judged { verdict: given, suggestion, gone, .. } = judged.get();
        VERDICTS.map(|(verdict, words)| {
            let suggested = given.is_none() && suggestion == Some(verdict);
            view! {
                <button class=format!("button verdict {}", verdict_word(verdict)) class:suggested=suggested tabindex="-1"
                    disabled=gone aria-pressed=(given == Some(verdict)).to_string()
                    on:click=move |_| marker.mark(row, verdict)>{words}</button>
            }
        })
    };
    let content = move |group: Arc<AnswerGroup>| {
        let who = match (group.count, group.suggestion) {
            (0, _) => "Since changed by its team".into_any(),
            (count, suggestion) => {
                let near_miss = suggestion.map(|verdict| format!("Near miss, suggested {} · ", verdict_word(verdict)));
                (near_miss, first_few(&group.teams, count)).into_any()
            }
        };
        let label =
            (!group.label.is_empty()).then(|| view! { <span class="muted">{format!("{}: ", group.label)}</span> });
        view! {
            <span class="times number">{format!("×{}", group.count)}</span>
            <div class="grow">
                <p class="written">{label} <bdi>{group.text.clone()}</bdi></p>
                <p class="hint who">{who}</p>
            </div>
            {save_spelling(desk, marker, &group)}
        }
    };
    view! {
        <li node_ref=element tabindex=move || if at_cursor.get() { "0" } else { "-1" } aria-current=move || at_cursor.get().then_some("true")
            class:waits=move || judged.get().waits class:gone=move || judged.get().gone
            on:click=move |_| marker.cursor.set(row)>
            {move || group.get().map(content)}
            <div class="verdicts">{buttons}</div>
        </li>
    }
}

/// Offered once a spelling that the quiz lacks has been marked right.
fn save_spelling(desk: Desk, marker: Marker, group: &AnswerGroup) -> Option<impl IntoView + use<>> {
    let quiz_id = desk.info.read_value().quiz_id?;
    let SpellingOf { part, answer } = group.spelling_of.clone().filter(|_| group.verdict == Some(Verdict::Right))?;
    let spelling = group.text.clone();
    let save = move |_| {
        // Read now, since the row may have been drawn for another question.
        let Some(prompt) = marker.question.with(|open| Some(open.as_ref()?.asked.prompt.clone())) else { return };
        let call = accept_spelling(quiz_id, prompt, part, spelling.clone(), Some(answer.clone()));
        desk.send(
            async { call.await.map(|()| Done {}) },
            Toast::done(format!("The quiz will accept “{spelling}” next time.")),
        );
    };
    Some(
        view! { <button class="button small quiet save" title="Accept this spelling when the quiz is next played" on:click=save>"Save to quiz"</button> },
    )
}
