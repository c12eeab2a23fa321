//! What the big screen is sent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    card::{Card, Countdown, Solution},
    feed::Versioned,
};
use crate::domain::{
    ids::{MediaId, Seat},
    media::MediaKind,
    night::Clip,
    points::Points,
    quiz::{Question, Scoring, Style},
};

/// A new `scene` is drawn afresh. The other fields change under it without restarting its animations or its clip.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreenView {
    pub venue: String,
    /// The quiz's.
    pub title: String,
    pub scene: Scene,
    pub clock: Option<Countdown>,
    /// The clock, if there is one, counts down to pens-down.
    pub sheet_open: bool,
    /// How many have answered or staked, out of how many it is put to.
    pub count: Option<(usize, usize)>,
    pub result: Option<Split>,
    /// Arrivals in the lobby, jokers on a title card, or who is in a tie-break.
    pub names: Names,
    pub board: Board,
    /// While a new team can join with it.
    pub walk_in_code: Option<String>,
    pub message: String,
    pub clip: Clip,
    pub sound_blocked: bool,
    /// Files to fetch ahead. Their alt text would give a question away.
    pub upcoming: BTreeMap<MediaId, MediaKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Scene {
    #[default]
    Idle,
    Lobby {
        team_mode: bool,
    },
    Round {
        round: RoundName,
        style: Style,
        scoring: Scoring,
        takes_jokers: bool,
    },
    Stakes {
        round: RoundName,
        most: Points,
    },
    Question(Box<Asked>),
    Handout {
        round: RoundName,
        cards: Vec<Card>,
    },
    PensDown {
        round: RoundName,
    },
    /// The standings are waiting for the host's marks.
    Marking,
    Standings,
    Break,
    Finale,
    Podium,
    /// The night ended with nothing scored.
    Goodnight,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundName {
    /// From 1.
    pub number: usize,
    pub title: String,
    pub questions: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asked {
    /// `None` for a tie-break.
    pub round: Option<RoundName>,
    pub card: Card,
    pub reveal: Option<Reveal>,
    pub void: bool,
    pub recap: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    pub solution: Solution,
    /// The options that are right.
    pub right: Vec<usize>,
}

/// How the room answered a revealed question. It has no field for what anyone typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    /// By option.
    pub votes: Vec<usize>,
    /// How many were wholly right, out of how many it was put to. `None` for a poll or a tie-break.
    pub right: Option<(usize, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    /// The latest, in order of arrival.
    pub shown: Vec<Named>,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Named {
    pub seat: Seat,
    pub name: String,
    /// Won the tie-break.
    pub nearest: bool,
}

/// The standings that the room may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// The best, first.
    pub rows: Vec<Standing>,
    /// Whether each row's `rounds` ends with the points that the host added or took.
    pub adjusted: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub seat: Seat,
    pub name: String,
    pub rank: u32,
    pub score: Points,
    /// At the end, the score in each round.
    pub rounds: Vec<Points>,
    /// At the end, the round that was doubled.
    pub joker: Option<usize>,
}

/// How to join with the walk-in code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub code: String,
    pub qr_svg: String,
    pub typeable: String,
}

/// A screen feed's first frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreenHello {
    pub screen_key: String,
}

impl ScreenView {
    /// For a venue that has had no session.
    pub fn idle(venue: String) -> Versioned<Self> {
        Versioned { opened_at: 0, version: 0, view: Self { venue, ..Self::default() } }
    }
}

impl Reveal {
    /// Of a question as it is written, for a preview.
    pub fn new(question: &Question) -> Self {
        Self { solution: Solution::new(question, &question.kind), right: question.kind.right_options() }
    }
}

/// The top of the season's table. A row's `seat` is only its place, and a held name is empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeagueBoard {
    pub season: String,
    pub nights: usize,
    pub rows: Vec<Standing>,
}
