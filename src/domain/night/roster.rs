//! Who is playing, found by id, table, name or join key.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::OnceLock,
};

use serde::{Deserialize, Serialize};

use super::Night;
use crate::domain::{
    error::{Code, Error, Result},
    ids::{Index, Millis, ParticipantId, Seat, TableId},
    limits,
    names::Name,
    points::Points,
    quiz::is_default,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    pub id: TableId,
    pub label: String,
    /// A secret: with the team's name, it gets a phone in.
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    pub id: ParticipantId,
    pub table: Table,
    pub name: Name,
    pub join_key: Option<String>,
    pub removed: bool,
    pub last_seen: Millis,
    pub extras: Extras,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// Plays on paper; the host types in its round scores.
    #[serde(skip_serializing_if = "is_default")]
    pub paper: bool,
    /// The name stays off the screen until the host approves it.
    #[serde(skip_serializing_if = "is_default")]
    pub name_held: bool,
    /// Its table was made for tonight, so has no card.
    #[serde(skip_serializing_if = "is_default")]
    pub walk_in: bool,
    /// The first round that it was here for.
    #[serde(skip_serializing_if = "is_default")]
    pub first_round: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub former_tables: Vec<TableId>,
    #[serde(skip_serializing_if = "is_default")]
    pub joker: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub stakes: BTreeMap<Index, Points>,
    #[serde(skip_serializing_if = "is_default")]
    pub readmit_until: Option<Millis>,
}

impl Participant {
    /// What the rest of the room may see.
    pub fn public_name(&self) -> &str {
        if self.extras.name_held { &self.table.label } else { self.name.as_str() }
    }

    /// Its history has been deleted, and only its seat is left.
    pub fn is_erased(&self) -> bool {
        self.name.as_str().is_empty()
    }

    pub fn is_away(&self, now: Millis) -> bool {
        now - self.last_seen >= limits::AWAY_MS
    }
}

/// Only `by_id` holds those who were removed.
#[derive(Default)]
pub struct Roster {
    all: Vec<Participant>,
    by_id: HashMap<ParticipantId, Seat>,
    by_name: HashMap<String, Seat>,
    by_join_key: HashMap<String, Seat>,
    by_table: BTreeSet<(TableId, Seat)>,
    /// Shapes are slow to work out, and a room of plain names never needs them.
    by_shape: OnceLock<BTreeSet<(String, Seat)>>,
    has_had_other_letters: bool,
}

impl Roster {
    /// By seat, including those who were removed.
    pub fn all(&self) -> &[Participant] {
        &self.all
    }

    pub fn playing(&self) -> impl Iterator<Item = (Seat, &Participant)> {
        self.all.iter().enumerate().filter(|(_, participant)| !participant.removed)
    }

    pub fn playing_count(&self) -> usize {
        self.by_table.len()
    }

    pub fn seat_of(&self, id: ParticipantId) -> Result<Seat> {
        self.by_id.get(&id).copied().ok_or_else(Error::session_not_found)
    }

    /// The seat of a participant who is still in the game.
    pub fn playing_seat_of(&self, id: ParticipantId) -> Result<Seat> {
        let seat = self.seat_of(id)?;
        if self.all[seat].removed {
            return Err(Code::Removed.because("The host took this team out of the quiz. You can join again."));
        }
        Ok(seat)
    }

    pub fn at_table(&self, table: TableId) -> Option<Seat> {
        self.by_table.range((table, 0)..=(table, Seat::MAX)).next().map(|&(_, seat)| seat)
    }

    pub fn with_join_key(&self, key: &str) -> Option<Seat> {
        self.by_join_key.get(key).copied()
    }

    pub(super) fn named(&self, name: &Name) -> Option<Seat> {
        self.by_name.get(name.key()).copied()
    }

    /// Whether anyone but `except` has this name, or one that it could pass for.
    pub(super) fn is_taken(&self, name: &Name, except: Option<Seat>) -> bool {
        let imitates = |shape: String| {
            let by_shape = self.by_shape.get_or_init(|| self.playing().flat_map(shapes_of).collect());
            let mut alike = by_shape.range((shape.clone(), 0)..=(shape, Seat::MAX));
            alike.any(|&(_, seat)| Some(seat) != except && !(name.is_plain() && self.all[seat].name.is_plain()))
        };
        let could_imitate = self.has_had_other_letters || !name.is_plain();
        self.named(name).is_some_and(|seat| Some(seat) != except)
            || could_imitate && name.shapes().into_iter().any(imitates)
    }

    fn put(&mut self, seat: Seat, participant: Participant) {
        if let Some(old) = self.all.get(seat) {
            // Another row may have taken the name or key already, when changes are loaded in seat order.
            if self.by_name.get(old.name.key()) == Some(&seat) {
                self.by_name.remove(old.name.key());
            }
            if let Some(key) = old.join_key.as_ref().filter(|key| self.by_join_key.get(*key) == Some(&seat)) {
                self.by_join_key.remove(key);
            }
            self.by_id.remove(&old.id);
            self.by_table.remove(&(old.table.id, seat));
            if let Some(by_shape) = self.by_shape.get_mut() {
                shapes_of((seat, old)).iter().for_each(|shape| _ = by_shape.remove(shape));
            }
        }
        self.by_id.insert(participant.id, seat);
        if !participant.removed {
            self.by_name.insert(participant.name.key().into(), seat);
            self.by_join_key.extend(participant.join_key.clone().map(|key| (key, seat)));
            self.by_table.insert((participant.table.id, seat));
            self.has_had_other_letters |= !participant.name.is_plain();
            if let Some(by_shape) = self.by_shape.get_mut() {
                by_shape.extend(shapes_of((seat, &participant)));
            }
        }
        match self.all.get_mut(seat) {
            Some(known) => *known = participant,
            None => self.all.push(participant),
        }
    }
}

fn shapes_of((seat, participant): (Seat, &Participant)) -> [(String, Seat); 3] {
    participant.name.shapes().map(|shape| (shape, seat))
}

impl Night {
    /// Replaces the participant in `seat`, or adds one in the next seat.
    pub fn put_participant(&mut self, seat: Seat, participant: Participant) {
        self.changes.participants.insert(seat);
        match self.roster.all.get(seat) {
            Some(old) => {
                let renamed = old.public_name() != participant.public_name();
                let came_or_went = old.removed != participant.removed;
                if came_or_went || old.table != participant.table {
                    self.changes.seated.insert(seat);
                }
                self.changes.everyone |= renamed;
                if came_or_went {
                    self.rescore(|_| true);
                }
            }
            None => {
                self.changes.seated.insert(seat);
                self.changes.arrivals += 1;
                // An arrival can push a team with negative points down a place.
                self.changes.everyone |= self.standings.take().is_some_and(|standings| standings.scored);
            }
        }
        self.roster.put(seat, participant);
    }

    pub(super) fn edit_participant(&mut self, seat: Seat, edit: impl FnOnce(&mut Participant)) {
        let mut participant = self.roster.all[seat].clone();
        edit(&mut participant);
        if participant != self.roster.all[seat] {
            self.put_participant(seat, participant);
        }
    }

    /// Whether `seat`'s last-seen is old enough to be worth storing again.
    pub fn is_due_a_sighting(&self, seat: Seat, now: Millis) -> bool {
        let stale = |participant: &Participant| now - participant.last_seen > limits::PRESENCE_MS / 2;
        !self.progress.is_over() && self.roster.all.get(seat).is_some_and(stale)
    }

    pub(super) fn note_seen(&mut self, seats: &[Seat], now: Millis) {
        for &seat in seats {
            if self.is_due_a_sighting(seat, now) {
                self.roster.all[seat].last_seen = now;
                self.changes.participants.insert(seat);
            }
        }
    }
}
