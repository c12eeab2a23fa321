//! Fan-out: who is watching a session on this node, and sending each of them their own view.

use std::{any::TypeId, collections::HashMap, hash::BuildHasher, sync::Arc};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::mailbox::{Mailbox, ViewSender};
use crate::{
    domain::{
        error::Code,
        ids::{Millis, Seat},
        limits,
        night::Night,
    },
    views::{
        feed::{RoomView, Versioned},
        player::PlayerView,
        player_filter::Showing,
        tag::tag_of,
    },
};

#[derive(Default)]
pub struct Audience {
    phones: foldhash::HashMap<Seat, Vec<ViewSender>>,
    onlookers: Vec<Onlookers>,
    /// The tag of the part that every phone shares, as last sent to all of them.
    room_tag: Option<u64>,
}

/// Screens or consoles, which all get the same view.
pub struct Onlookers {
    kind: TypeId,
    draw: fn(&Night, Millis) -> Box<RawValue>,
    senders: Vec<ViewSender>,
}

impl Onlookers {
    pub fn of<V: RoomView>(sender: ViewSender) -> Self {
        Self { kind: TypeId::of::<V>(), draw: |night, now| encode(&V::of(night, now)), senders: vec![sender] }
    }

    pub fn close(&mut self, reason: Code) {
        self.senders.iter_mut().for_each(|sender| sender.close(reason));
    }
}

/// The part of the phones' view that is encoded once.
pub struct Broadcast<'a> {
    night: &'a Night,
    showing: Showing<'a>,
    room: Box<RawValue>,
    tag: u64,
}

impl<'a> Broadcast<'a> {
    pub fn of(night: &'a Night) -> Self {
        let showing = Showing::of(night);
        let room = encode(&showing.room());
        let tag = tag_of((showing.phase, showing.index, room.get()));
        Self { night, showing, room, tag }
    }

    /// Sends `seat`'s view to each of its phones that shows something else, except `author`, which already knows.
    fn send(&self, seat: Seat, phones: &mut Vec<ViewSender>, author: Option<&Arc<Mailbox>>) {
        let Some(team) = self.night.roster().all().get(seat) else {
            // The database has gone back to before this team joined.
            return phones.drain(..).for_each(|mut phone| phone.close(Code::SessionNotFound));
        };
        // Before anything is sent: the view of a team that was signed out holds its table's new code.
        for mut signed_out in phones.extract_if(.., |phone| phone.holder != Some(team.id)) {
            signed_out.close(Code::SessionNotFound);
        }
        if team.removed {
            return phones.drain(..).for_each(|mut phone| phone.close(Code::Removed));
        }
        let you = self.showing.you(seat);
        // A quicker hash than `tag_of`. A team could at worst make it collide for its own phones.
        let tag = foldhash::quality::FixedState::with_seed(self.tag).hash_one(&you);
        let Showing { phase, index, .. } = self.showing;
        let view = PlayerView { version: self.night.version, phase, index, room: &self.room, you };
        for phone in phones {
            if author.is_some_and(|author| phone.feeds(author)) {
                phone.tag = Some(tag);
            }
            phone.show(tag, || text_of(&view, &self.room));
        }
    }
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.phones.is_empty() && self.onlookers.is_empty()
    }

    pub fn has_onlookers(&self) -> bool {
        !self.onlookers.is_empty()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.phones.keys().copied()
    }

    pub fn phone_counts(&self) -> HashMap<Seat, usize> {
        self.phones
            .iter()
            .map(|(&seat, phones)| (seat, phones.iter().filter(|phone| phone.is_open()).count()))
            .collect()
    }

    pub fn add_phone(&mut self, broadcast: &Broadcast, seat: Seat, mut sender: ViewSender) {
        sender.holder = Some(broadcast.night.roster().all()[seat].id);
        let phones = self.phones.entry(seat).or_insert_with(|| Vec::with_capacity(1));
        phones.retain(ViewSender::is_open);
        // The oldest is the likeliest to be dead. If it is not, its phone connects again.
        if phones.len() >= limits::PARTICIPANT_FEEDS {
            phones.remove(0);
        }
        phones.push(sender);
        broadcast.send(seat, phones, None);
    }

    pub fn add_onlookers(&mut self, mut new: Onlookers) {
        match self.onlookers.iter_mut().find(|known| known.kind == new.kind) {
            Some(known) => known.senders.append(&mut new.senders),
            None => self.onlookers.push(new),
        }
    }

    /// Whether the part that all phones share differs from what they were last sent.
    pub fn is_behind(&self, broadcast: &Broadcast) -> bool {
        self.room_tag != Some(broadcast.tag)
    }

    pub fn update_phone(&mut self, broadcast: &Broadcast, seat: Seat, author: Option<&Arc<Mailbox>>) {
        if let Some(phones) = self.phones.get_mut(&seat) {
            broadcast.send(seat, phones, author);
        }
    }

    pub fn update_all_phones(&mut self, broadcast: &Broadcast) {
        self.phones.iter_mut().for_each(|(&seat, phones)| broadcast.send(seat, phones, None));
        self.room_tag = Some(broadcast.tag);
    }

    pub fn update_onlookers(&mut self, night: &Night, now: Millis) {
        self.forget_gone_onlookers();
        for Onlookers { draw, senders, .. } in &mut self.onlookers {
            let view = draw(night, now);
            let tag = tag_of((night.origin.opened_at, view.get()));
            for sender in senders {
                sender.show(tag, || text_of(&Versioned::new(night, &view), &view));
            }
        }
    }

    pub fn forget_those_gone(&mut self) {
        self.forget_gone_onlookers();
        self.phones.retain(|_, phones| {
            phones.retain(ViewSender::is_open);
            !phones.is_empty()
        });
    }

    fn forget_gone_onlookers(&mut self) {
        self.onlookers.retain_mut(|onlookers| {
            onlookers.senders.retain(ViewSender::is_open);
            !onlookers.senders.is_empty()
        });
    }

    pub fn dismiss(&mut self, reason: Code) {
        self.phones.drain().flat_map(|(_, phones)| phones).for_each(|mut phone| phone.close(reason));
        self.onlookers.drain(..).for_each(|mut onlookers| onlookers.close(reason));
    }
}

/// Views are plain data, which always encodes.
fn encode(view: &impl Serialize) -> Box<RawValue> {
    to_raw_value(view).unwrap_or_default()
}

/// A view that is `shared` and a little more.
fn text_of(view: &impl Serialize, shared: &RawValue) -> String {
    const USUAL_REST_BYTES: usize = 160;
    let mut text = Vec::with_capacity(shared.get().len() + USUAL_REST_BYTES);
    serde_json::to_writer(&mut text, view).ok();
    String::from_utf8(text).unwrap_or_default()
}
