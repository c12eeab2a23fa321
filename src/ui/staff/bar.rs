//! What every part of the tablet shares: the room, how fresh it is, and what is open over it.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use serde::{Deserialize, Serialize};

use crate::{
    api::staff::load_room,
    browser::{
        clock::local_now,
        feed::{Event, Link},
        listen, release, storage,
    },
    domain::{
        error::Code,
        ids::{Millis, Seat, TableId},
        limits,
    },
    views::staff::{Floor, Invitation, Room},
};

const KEPT: &str = "pub-trivia:staff:room";
/// The console's next-step button also sets this, when near misses are waiting.
pub const MARKING: &str = "#marking";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Live,
    /// The room is as it was at this time, by the tablet's clock.
    Stale(Millis),
    Unpaired,
}

/// A dialog over the room.
#[derive(Clone, PartialEq)]
pub enum Sheet {
    Team(Seat),
    Table { id: TableId, label: String },
    NewTeam { table: Option<TableId>, paper: bool },
    AddTable,
    ReplaceCode { id: TableId, label: String, taken: bool },
    Invitation(Invitation),
    Settings,
}

/// All that a tablet stores.
#[derive(Serialize, Deserialize)]
struct Kept {
    room: Room,
    at: Millis,
}

#[derive(Clone, Copy)]
pub struct Bar {
    pub room: RwSignal<Option<Room>>,
    pub night: Memo<Option<Floor>>,
    pub contact: RwSignal<Contact>,
    pub sheet: RwSignal<Option<Sheet>>,
    /// The marking panel is up, in place of the tiles.
    pub marking: Memo<bool>,
    /// The server's clock.
    pub now: Signal<Millis>,
    hash: RwSignal<String>,
    /// When the room arrived, until it has been stored.
    unkept: StoredValue<Option<Millis>>,
}

pub fn bar() -> Bar {
    expect_context()
}

impl Bar {
    pub fn new(now: Signal<Millis>) -> Self {
        let (room, hash) = (RwSignal::new(None::<Room>), RwSignal::new(String::new()));
        let night = Memo::new(move |_| room.read().as_ref()?.night.clone());
        let marking = Memo::new(move |_| hash.get() == MARKING && may_mark(night));
        let (contact, sheet) = (RwSignal::new(Contact::Stale(0)), RwSignal::new(None));
        Self { room, night, contact, sheet, marking, now, hash, unkept: StoredValue::new(None) }
    }

    pub fn connect(self) {
        if let Some(Kept { room, at }) = storage::load(KEPT) {
            self.contact.set(Contact::Stale(at));
            self.room.set(Some(room));
        }
        let follow = move || self.hash.set(window().location().hash().unwrap_or_default());
        follow();
        listen("hashchange", move |_| follow());
        listen("visibilitychange", move |_| self.keep());
        spawn_local(async move {
            if let (Ok(room), Contact::Stale(_)) = (load_room().await, self.contact.get_untracked()) {
                self.show(room);
            }
        });
        Link::open("staff", "{}".into(), move |event| match event {
            Event::View(text) => release::read_view(&text).into_iter().for_each(|room| self.show(room)),
            Event::Online(false) if self.contact.get_untracked() == Contact::Live => {
                self.contact.set(Contact::Stale(local_now()));
            }
            Event::Refused(Code::Unauthorized) => self.wipe(),
            _ => {}
        });
    }

    fn show(self, room: Room) {
        if self.contact.get_untracked() == Contact::Unpaired {
            return;
        }
        self.contact.set(Contact::Live);
        self.room.set(Some(room));
        if self.unkept.write_value().replace(local_now()).is_none() {
            set_timeout(move || self.keep(), Duration::from_millis(limits::TABLET_KEEP_MS));
        }
    }

    fn keep(self) {
        let at = self.unkept.write_value().take();
        let Some((mut room, at)) = self.room.get_untracked().zip(at) else { return };
        // What the host handed over does not outlive the connection.
        room.night.iter_mut().for_each(|night| night.steering = None);
        storage::save(KEPT, &Kept { room, at });
    }

    pub fn wipe(self) {
        storage::forget(KEPT);
        self.contact.set(Contact::Unpaired);
        self.sheet.set(None);
        self.room.set(None);
    }

    /// One part of the room, which wakes its readers only when that part changes.
    pub fn pick<T: Default + PartialEq + Send + Sync + 'static>(self, part: fn(&Room) -> T) -> Memo<T> {
        Memo::new(move |_| self.room.read().as_ref().map_or_default(part))
    }

    pub fn is_stale(self) -> bool {
        self.contact.get() != Contact::Live
    }

    pub fn is_running(self) -> bool {
        self.night.read().as_ref().is_some_and(|night| !night.over)
    }

    pub fn may_mark(self) -> bool {
        may_mark(self.night)
    }

    pub fn open(self, sheet: Sheet) {
        self.sheet.set(Some(sheet));
    }

    /// What to do with a call's invitation: show it.
    pub fn invite(self) -> impl FnOnce(Invitation) {
        move |invitation| self.open(Sheet::Invitation(invitation))
    }

    pub fn close(self) {
        self.sheet.set(None);
    }

    /// Whether a reload would take something from under someone's finger.
    pub fn is_mid_task(self) -> bool {
        let steering = self.night.read().as_ref().is_some_and(|night| night.steering.is_some());
        steering && !release::is_out_of_step() || release::holds_typing("input") || self.sheet.read().is_some()
    }
}

fn may_mark(night: Memo<Option<Floor>>) -> bool {
    night.read().as_ref().and_then(|night| night.steering.as_ref()).is_some_and(|steering| steering.handover.marking)
}
