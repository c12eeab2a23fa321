//! Marks on their way to the server. They show at once, go in the order made, and are resent after a fault.

use std::{collections::HashMap, time::Duration};

use leptos::{prelude::*, task::spawn_local};

use super::desk::{Desk, Toast};
use crate::{
    api::session,
    browser::{leaving::ask_before_leaving, random::request_id},
    domain::{
        ids::{Index, RequestId},
        limits,
        marking::{GroupId, Verdict},
        night::{Correction, Mark},
    },
};

#[derive(Clone, PartialEq)]
struct Posted {
    id: RequestId,
    mark: Mark,
    faults: u32,
    /// Which of the console's calls stored it.
    stored_by: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Outbox(RwSignal<Vec<Posted>>);

impl Outbox {
    pub fn start(desk: Desk) -> Self {
        let posted = RwSignal::new(Vec::<Posted>::new());
        let head =
            Memo::new(move |_| posted.read().iter().cloned().enumerate().find(|(_, one)| one.stored_by.is_none()));
        Effect::new(move || {
            let Some((at, Posted { id, mark, .. })) = head.get() else { return };
            spawn_local(async move {
                match session::correct(desk.id, id, Correction::Marks { marks: vec![mark] }).await {
                    Ok(_) => {
                        desk.calls.update(|calls| *calls += 1);
                        posted.write()[at].stored_by = Some(desk.calls.get_untracked());
                    }
                    Err(error) if error.code.is_fault() => {
                        set_timeout(
                            move || posted.write()[at].faults += 1,
                            Duration::from_millis(limits::CONSOLE_REFETCH_MS),
                        );
                    }
                    Err(error) => {
                        posted.write().remove(at);
                        desk.toast.set(Some(Toast::Refused(error)));
                    }
                }
            });
        });
        let outbox = Self(posted);
        ask_before_leaving(move || outbox.has_unsent());
        outbox
    }

    pub fn post(self, mark: Mark) {
        self.0.write().push(Posted { id: request_id(), mark, faults: 0, stored_by: None });
    }

    pub fn has_unsent(self) -> bool {
        self.0.read().iter().any(|one| one.stored_by.is_none())
    }

    /// How many marks are held up by a fault.
    pub fn stuck(self) -> usize {
        self.0.read().iter().filter(|one| one.stored_by.is_none()).skip_while(|one| one.faults == 0).count()
    }

    /// The marks for a question that a fetch made after `as_of` calls would have missed.
    pub fn missed(self, index: Index, as_of: u32) -> HashMap<GroupId, Verdict> {
        let posted = self.0.read();
        let missed =
            posted.iter().filter(|one| one.mark.index == index && one.stored_by.is_none_or(|call| call > as_of));
        missed.map(|one| (one.mark.group.clone(), one.mark.verdict)).collect()
    }
}
