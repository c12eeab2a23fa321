//! Finding a question or a round in the host's other quizzes, and putting it in this one.

use std::collections::HashSet;

use leptos::{prelude::*, task::spawn_local};

use super::{editor::Editor, field::Field, media::url};
use crate::{
    api::quizzes::{library_round, search_library},
    domain::{draft::kinds::KindName, error::Error, ids::VenueId, limits, quiz::Question, text::counted},
    ui::host::frame::Refusal,
    views::quizzes::{LibraryQuestion, LibraryResults, LibraryRound},
};

#[derive(Clone, Copy)]
struct Library {
    editor: Editor,
    query: RwSignal<String>,
    venue_id: RwSignal<Option<VenueId>>,
    found: RwSignal<Option<LibraryResults>>,
    trouble: RwSignal<Option<Error>>,
    is_searching: RwSignal<bool>,
}

pub fn library(editor: Editor) -> AnyView {
    let (query, venue_id, found, trouble, is_searching) = Default::default();
    let library = Library { editor, query, venue_id, found, trouble, is_searching };
    Effect::watch(move || (query.track(), venue_id.track()), move |_, _, _| library.search(), true);
    let shows_rounds = RwSignal::new(false);
    let shown = Field::new("library-shows", move || shows_rounds.get(), move |_, rounds| shows_rounds.set(rounds));
    let results = move || {
        let found = found.get()?;
        let venue = found.venues.iter().find(|(id, _)| Some(*id) == found.venue_id).map_or("", |(_, name)| name);
        let entries: Vec<AnyView> = if shows_rounds.get() {
            found.rounds.into_iter().map(|round| library.round(round, venue)).collect()
        } else {
            let draft = editor.draft.read_untracked();
            let used: HashSet<&Question> = draft.quiz().questions().collect();
            found
                .questions
                .into_iter()
                .map(|found| library.question(used.contains(&found.question), found, venue))
                .collect()
        };
        let note = match entries.len() {
            0 if query.read_untracked().is_empty() => "Everything in your other quizzes will be here.",
            0 => "Nothing in your other quizzes has all of those words.",
            limits::LIBRARY_RESULTS => "These are the newest. Add a word to find others.",
            _ => "",
        };
        Some(view! { <ul class="plain-list">{entries}</ul> <p class="hint" role="status">{note}</p> })
    };
    view! {
        <div class="library-search">
            <label class="field">
                <span>"Search"</span>
                <input autofocus autocomplete="off" maxlength=limits::ANSWER_CHARS placeholder="Words from a question, an answer or a round"
                    on:input=move |event| query.set(event_target_value(&event)) />
            </label>
            {shown.one_of("Show", vec![(false, "Questions"), (true, "Rounds")])}
            {library.venue_picker()}
        </div>
        {move || view! { <Refusal error=trouble.get() /> }}
        <div class="library-results" aria-busy=move || is_searching.get().to_string()>{results}</div>
    }
    .into_any()
}

impl Library {
    /// One search at a time, and then another if the words have changed. The dialog may close at any point.
    fn search(self) {
        if self.is_searching.get_untracked() {
            return;
        }
        self.is_searching.set(true);
        let wanted = move || self.query.try_get_untracked().zip(self.venue_id.try_get_untracked());
        spawn_local(async move {
            let mut searched = None;
            while let Some((query, venue_id)) = wanted().filter(|wanted| searched.as_ref() != Some(wanted)) {
                searched = wanted();
                let reply = search_library(query, venue_id, Some(self.editor.quiz_id.get_untracked())).await;
                self.trouble.try_set(reply.as_ref().err().cloned());
                if let Ok(found) = reply {
                    self.found.try_set(Some(found));
                }
            }
            self.is_searching.try_set(false);
        });
    }

    fn venue_picker(self) -> impl IntoView {
        let venues = Memo::new(move |_| self.found.read().as_ref().map_or_default(|found| found.venues.clone()));
        let option = |(id, name): (VenueId, String)| view! { <option value=id.to_string()>{name}</option> };
        view! {
            <div class="field" hidden=move || venues.read().is_empty()>
                <label for="library-venue">"Warn if heard at"</label>
                <select id="library-venue" on:change=move |event| self.venue_id.set(event_target_value(&event).parse().ok())>
                    {move || venues.get().into_iter().map(option).collect_view()}
                </select>
            </div>
        }
    }

    fn question(self, is_used: bool, found: LibraryQuestion, venue: &str) -> AnyView {
        let LibraryQuestion { question, quiz_title, round_title, heard } = found;
        let picture = question.media.as_ref().filter(|media| !media.is_clip());
        let source = [KindName::of(&question.kind).label(), &round_title, &quiz_title]
            .into_iter()
            .filter(|part| !part.is_empty());
        let entry = Entry {
            picture: picture.map(|picture| (url(picture.id), picture.alt.clone())),
            title: question.prompt.clone(),
            answer: question.kind.answer_lines().join(" · "),
            source: source.collect::<Vec<_>>().join(" · "),
            warning: heard.map(|day| format!("Heard at {venue} on {day}")),
        };
        entry.view(is_used, move |added| {
            self.editor.draft.update(|draft| draft.take_from_library(question.clone()));
            added.set(true);
        })
    }

    fn round(self, round: LibraryRound, venue: &str) -> AnyView {
        let entry = Entry {
            picture: None,
            title: if round.title.is_empty() { format!("Round {}", round.position + 1) } else { round.title },
            answer: String::new(),
            source: format!("{} · {}", counted(round.questions, "question"), round.quiz_title),
            warning: (round.heard > 0).then(|| format!("{} heard at {venue}", counted(round.heard, "question"))),
        };
        entry.view(false, move |added| {
            added.set(true);
            spawn_local(async move {
                match library_round(round.quiz_id, round.revision, round.position).await {
                    Ok(round) => self.editor.draft.update(|draft| draft.insert_round(round)),
                    Err(error) => {
                        added.try_set(false);
                        self.trouble.try_set(Some(error));
                    }
                }
            });
        })
    }
}

struct Entry {
    /// Its address and its description.
    picture: Option<(String, String)>,
    title: String,
    answer: String,
    source: String,
    warning: Option<String>,
}

impl Entry {
    fn view(self, is_used: bool, add: impl Fn(RwSignal<bool>) + 'static) -> AnyView {
        let added = RwSignal::new(is_used);
        // Not `disabled`, which would lose the keyboard's place in the list.
        let add_once = move |_| {
            if !added.get_untracked() {
                add(added);
            }
        };
        view! {
            <li class="library-entry">
                {self.picture.map(|(url, alt)| view! { <img src=url alt=alt loading="lazy" /> })}
                <div class="grow">
                    <p dir="auto"><strong>{self.title}</strong> " " <span class="library-answer">{self.answer}</span></p>
                    <p class="row tight small muted">
                        {self.warning.map(|warning| view! { <span class="badge half">{warning}</span> })}
                        {self.source}
                    </p>
                </div>
                <button class="button small" aria-disabled=move || added.get().to_string() on:click=add_once>
                    {move || if added.get() { "✓ In this quiz" } else { "Add" }}
                </button>
            </li>
        }
        .into_any()
    }
}
