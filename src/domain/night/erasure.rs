//! Deleting a team from a finished night.

use std::collections::{BTreeSet, HashSet};

use super::{Correction, Extras, Night, Participant};
use crate::domain::{
    ids::{Index, ParticipantId, Seat},
    marking::{self, GroupId},
    names::Name,
    text,
};

impl Night {
    /// Leaves a nameless, removed participant under a new id in each seat, so that the other seats keep their
    /// numbers. The night is then scored as if the team had been removed.
    pub fn erase(&mut self, seats: &BTreeSet<Seat>, new_id: impl Fn() -> ParticipantId) {
        let names: Vec<String> = seats.iter().map(|&seat| self.roster.all()[seat].name.key().into()).collect();
        let names_them = |written: &str| names.iter().any(|name| mentions(written, name));
        for &seat in seats {
            let nobody = Participant {
                id: new_id(),
                table: self.roster.all()[seat].table.clone(),
                name: Name::from_stored(String::new()),
                join_key: None,
                removed: true,
                last_seen: self.origin.opened_at,
                extras: Extras::default(),
            };
            self.put_participant(seat, nobody);
        }
        for asking in self.slots.iter_mut().flat_map(|slot| &mut slot.askings) {
            asking.answers.retain(|seat, _| !seats.contains(seat));
        }
        if names_them(&self.progress.message) {
            self.progress.message.clear();
            self.show_progress();
        }
        // A mark holds the text of the answers that it is for.
        let still_given = self.groups_given();
        self.log.retain_mut(|entry| match &mut entry.correction {
            Correction::Marks { marks } => {
                marks.retain(|mark| still_given.contains(&(mark.index, mark.group.clone())));
                !marks.is_empty()
            }
            Correction::Adjust { seat, reason, .. } => {
                if names_them(reason) {
                    *reason = "The reason named a team that has been deleted.".into();
                }
                !seats.contains(seat)
            }
            Correction::PaperScore { seat, .. } | Correction::Joker { seat, .. } => !seats.contains(seat),
            Correction::Key { .. } | Correction::Void { .. } | Correction::Rerun { .. } => true,
        });
        self.changes.log = (0..self.log.len()).collect();
        self.rulings.take();
        self.rescore(|_| true);
    }

    /// Over every asking and every key, since an undo can bring any of them back.
    fn groups_given(&self) -> HashSet<(Index, GroupId)> {
        let written = self.slots.iter().map(|slot| &slot.question.kind).enumerate();
        let corrected = self.log.iter().filter_map(|entry| match &entry.correction {
            Correction::Key { index, key } => Some((*index, key)),
            _ => None,
        });
        let mut groups = HashSet::new();
        for (index, kind) in written.chain(corrected) {
            let slot = &self.slots[index];
            for given in slot.askings.iter().flat_map(|asking| asking.answers.values()) {
                let pieces = marking::groups_of(&given.answer, kind, &slot.shuffled, self.plan.notation);
                groups.extend(pieces.into_iter().flatten().map(|group| (index, group)));
            }
        }
        groups
    }
}

/// As whole words, so that "Ants" is not found in "pants".
fn mentions(written: &str, name_key: &str) -> bool {
    let written = text::fold(written);
    written.match_indices(name_key).any(|(at, _)| {
        !written[..at].ends_with(char::is_alphanumeric)
            && !written[at + name_key.len()..].starts_with(char::is_alphanumeric)
    })
}
