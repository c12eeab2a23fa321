//! Ties an import's references to the pictures and clips that the server has.

use std::collections::{BTreeSet, HashMap};

use super::{Import, collector::remark};
use crate::domain::{ids::MediaId, media::Media, numbering, quiz::Question, quiz_check};

const LOST: &str = "A picture or clip could not come along. A zip export carries them.";

fn slots(question: &mut Question) -> impl Iterator<Item = &mut Option<Media>> {
    [&mut question.media, &mut question.reveal_media].into_iter().chain(&mut question.option_media)
}

impl Import {
    /// Removes what is `missing` from the server and not in the archive either, and skips any question that needed it.
    pub fn drop_media(&mut self, missing: &BTreeSet<MediaId>) {
        let is_lost = |media: &mut Media| missing.contains(&media.id) && !self.media.contains_key(&media.id);
        for (at, round) in self.quiz.rounds.iter_mut().enumerate() {
            let mut numbers = Vec::from_iter(numbering::numbers(&round.questions)).into_iter();
            round.questions.retain_mut(|question| {
                let number = numbers.next().flatten();
                if slots(question).filter_map(|slot| slot.take_if(is_lost)).count() == 0 {
                    return true;
                }
                let is_sound = quiz_check::check_question(question).is_ok();
                let remarks = if is_sound { &mut self.notes } else { &mut self.skipped };
                remarks.push(remark(&numbering::place(at, number), &question.prompt, LOST));
                is_sound
            });
        }
        self.quiz.rounds.retain(|round| !round.questions.is_empty());
    }

    /// Points references to the archive's files at their `stored` copies.
    pub fn rename_media(&mut self, stored: &HashMap<MediaId, Media>) {
        let questions = self.quiz.rounds.iter_mut().flat_map(|round| &mut round.questions);
        for media in questions.flat_map(slots).flatten() {
            if let Some(copy) = stored.get(&media.id) {
                (media.id, media.kind) = (copy.id, copy.kind);
            }
        }
    }
}
