//! Which pictures and clips may be fetched yet, and by whom.

use super::{Night, Slot};
use crate::domain::{ids::MediaId, media::Media};

impl Night {
    /// Whether a phone may have this file yet.
    pub fn has_shown(&self, media: MediaId) -> bool {
        self.slots.iter().enumerate().any(|(index, Slot { question, askings, .. })| {
            let at_reveal = question.reveal_media.iter().filter(|_| self.counts(index));
            !askings.is_empty() && question.asking_media().chain(at_reveal).any(|shown| shown.id == media)
        })
    }

    /// The files that the screen is about to need: those of the next launch, and of reveals still to come.
    pub fn upcoming_media(&self) -> impl Iterator<Item = &Media> {
        let next = self.next_question().map_or_default(|index| self.launched_with(index));
        let unrevealed = self.unrevealed_sheet().chain(self.timed_question());
        next.flat_map(|index| self.slots[index].question.asking_media())
            .chain(unrevealed.filter_map(|index| self.slots[index].question.reveal_media.as_ref()))
    }

    pub fn screen_may_fetch(&self, media: MediaId) -> bool {
        self.has_shown(media) || self.upcoming_media().any(|upcoming| upcoming.id == media)
    }
}
