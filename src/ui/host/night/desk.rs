//! What every part of the console shares: the live view, the host's choices, and the way to call the server.

use leptos::{prelude::*, task::spawn_local};

use crate::{
    api::session,
    browser::random::request_id,
    domain::{
        error::{Code, Error, Result},
        ids::{Millis, RequestId, Seat, SessionId},
        night::{Action, Correction, Setting, TeamChange},
        quiz::Kind,
    },
    views::{
        address::PhoneAddress,
        host::{HostView, NightInfo, QuestionRef},
        state::Done,
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Live,
    Marking,
    Teams,
    Log,
    Results,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Live, Self::Marking, Self::Teams, Self::Log, Self::Results];

    pub fn name(self) -> &'static str {
        match self {
            Self::Live => "Live",
            Self::Marking => "Marking",
            Self::Teams => "Teams",
            Self::Log => "Log",
            Self::Results => "Results",
        }
    }

    pub fn hash(self) -> String {
        format!("#{}", self.name().to_ascii_lowercase())
    }

    pub fn at(hash: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tab| tab.hash() == hash)
    }
}

#[derive(Clone, PartialEq)]
pub enum Popup {
    End,
    Break,
    Message,
    Questions,
    TieBreak,
    PaperTeam,
    Team(Seat),
    Key(Box<(QuestionRef, Kind)>),
}

#[derive(Clone, PartialEq)]
pub enum Toast {
    Done { words: String, undo: Option<RequestId> },
    Refused(Error),
}

impl Toast {
    pub fn done(words: impl Into<String>) -> Option<Self> {
        Some(Self::Done { words: words.into(), undo: None })
    }
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub id: SessionId,
    pub info: StoredValue<NightInfo>,
    pub address: StoredValue<Option<PhoneAddress>>,
    pub view: Memo<HostView>,
    pub over: Memo<bool>,
    /// The server's clock.
    pub now: Signal<Millis>,
    /// The page's script has started, so its controls work.
    pub ready: RwSignal<bool>,
    /// The host has said that the room cannot see this display.
    pub private: RwSignal<bool>,
    /// This display is showing the big screen.
    pub on_tv: RwSignal<bool>,
    /// A dialog, and the id of whatever it sends, so that sending twice does it once.
    pub popup: RwSignal<Option<(Popup, RequestId)>>,
    /// The last correction sent from a dialog: the dialog's id, the correction, and the id that it went with.
    last_correction: StoredValue<Option<(RequestId, Correction, RequestId)>>,
    pub toast: RwSignal<Option<Toast>>,
    /// How many of this console's calls have succeeded.
    pub calls: RwSignal<u32>,
    /// This is a staff tablet, which has only what the host handed over.
    pub staff: bool,
}

pub fn desk() -> Desk {
    expect_context()
}

impl Desk {
    pub fn new(info: NightInfo, address: Option<PhoneAddress>, view: Memo<HostView>, now: Signal<Millis>) -> Self {
        Self {
            id: info.id,
            info: StoredValue::new(info),
            address: StoredValue::new(address),
            view,
            over: Memo::new(move |_| view.with(HostView::is_over)),
            now,
            ready: RwSignal::new(false),
            private: RwSignal::new(false),
            on_tv: RwSignal::new(false),
            popup: RwSignal::new(None),
            last_correction: StoredValue::new(None),
            toast: RwSignal::new(None),
            calls: RwSignal::new(0),
            staff: false,
        }
    }

    /// One part of the live view, which wakes its readers only when that part changes.
    pub fn pick<T: PartialEq + Send + Sync + 'static>(self, part: fn(&HostView) -> T) -> Memo<T> {
        Memo::new(move |_| self.view.with(part))
    }

    /// The reading of the clock or the break, if one is running.
    pub fn time_left(self) -> Memo<Option<String>> {
        Memo::new(move |_| self.view.with(|view| view.clock).map(|clock| clock.reading(self.now.get())))
    }

    /// Whether answers and totals may be drawn. A finish that waits for marks is not yet the room's to see.
    pub fn shows_secrets(self) -> bool {
        self.private.get() || self.over.get() && self.shows_scores()
    }

    pub fn shows_scores(self) -> bool {
        self.private.get() || self.view.with(|view| view.standings_public)
    }

    /// The `type` of a box for something that the room must not read.
    pub fn secret_box(self) -> &'static str {
        if self.shows_secrets() { "text" } else { "password" }
    }

    pub fn round_name(self, round: usize) -> String {
        self.info.with_value(|info| info.rounds[round].clone())
    }

    /// "team", or "player" outside team mode.
    pub fn noun(self) -> &'static str {
        if self.info.with_value(|info| info.team_mode) { "team" } else { "player" }
    }

    pub fn open(self, popup: Popup) {
        self.toast.set(None);
        self.popup.set(Some((popup, request_id())));
    }

    pub fn request_id(self) -> RequestId {
        self.popup.with_untracked(|popup| popup.as_ref().map_or_else(request_id, |(_, id)| *id))
    }

    /// Calls once. Success closes the dialog that it came from; a refusal leaves that open, with what was typed.
    pub fn send(self, call: impl Future<Output = Result<Done>> + 'static, done: Option<Toast>) {
        let from = self.popup.get_untracked();
        spawn_local(async move {
            match call.await {
                Ok(_) => {
                    self.calls.update(|calls| *calls += 1);
                    self.toast.set(done);
                    if from.is_some() && self.popup.get_untracked() == from {
                        self.popup.set(None);
                    }
                }
                Err(error) => self.toast.set(Some(Toast::Refused(error))),
            }
        });
    }

    /// Buttons are offered only while they are legal, so one that is refused has lost a race, and that is silent.
    pub fn control(self, action: Action) {
        let call = session::control(self.id, self.view.with_untracked(|view| view.step), action);
        let from_a_button = self.popup.with_untracked(Option::is_none);
        let lost_race = move |error: &Error| from_a_button && error.code == Code::InvalidTransition;
        self.send(
            async move { call.await.or_else(|error| if lost_race(&error) { Ok(Done {}) } else { Err(error) }) },
            None,
        );
    }

    pub fn set(self, setting: Setting) {
        self.send(session::set(self.id, setting), None);
    }

    /// Only the same correction again, from the same dialog, is a repeat.
    pub fn correct(self, correction: Correction, words: impl Into<String>) {
        let dialog = self.request_id();
        let repeated =
            self.last_correction.get_value().filter(|(from, last, _)| *from == dialog && *last == correction);
        let id = repeated.map_or_else(request_id, |(.., id)| id);
        self.last_correction.set_value(Some((dialog, correction.clone(), id)));
        self.send(session::correct(self.id, id, correction), Some(Toast::Done { words: words.into(), undo: Some(id) }));
    }

    pub fn undo(self, id: RequestId) {
        self.send(session::undo(self.id, id), Toast::done("Undone."));
    }

    pub fn change_team(self, seat: Seat, change: TeamChange, words: &str) {
        self.send(session::change_team(self.id, seat, change), Toast::done(words));
    }
}
