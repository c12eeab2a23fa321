//! Whether an outage cost the room enough of a question that the host should be offered a rerun.

use std::ops::Range;

use super::Night;
use crate::domain::{
    ids::{Index, Millis},
    limits,
    quiz::Scoring,
};

impl Night {
    /// Phones send again once the server is back, so an outage matters only if it took a good part of the window, or
    /// left them no time to do so. The news can come just after the close.
    pub(super) fn note_outages(&mut self, outages: &[Range<Millis>], now: Millis) {
        let Some(index) = self.focus().filter(|&index| !self.slots[index].is_slide()) else { return };
        let Some(asking) = self.asking(index).filter(|asking| !asking.on_sheet) else { return };
        let clock = self.progress.clock.filter(|_| asking.closed_at.is_none());
        let paused_at = clock.and_then(|clock| clock.paused_at);
        let Some(until) = paused_at.or(clock.map(|clock| clock.ends_at)).or(asking.closed_at) else { return };
        let from = asking.opened_at.max(self.progress.outages_settled_at);
        let window = clock.map_or(Millis::from(self.slots[index].question.seconds) * 1_000, |clock| clock.total);

        let taken = |outage: &Range<Millis>| (outage.end.min(until) - outage.start.max(from)).max(0);
        let lost: Millis = outages.iter().map(taken).sum();
        let at_the_end = |outage: &Range<Millis>| taken(outage) > 0 && outage.end > until - limits::OUTAGE_MS;
        let too_late_to_resend = paused_at.is_none() && outages.iter().any(at_the_end);
        if lost > limits::OUTAGE_MS && (lost * 100 >= window * limits::OUTAGE_WINDOW_PERCENT || too_late_to_resend) {
            self.note_cut_short(index, now);
        }
    }

    pub(super) fn note_cut_short(&mut self, index: Index, now: Millis) {
        if self.may_have_lost_out(index) && !self.is_void(index) && !self.progress.is_over() {
            self.progress.cut_short = Some(index);
            self.progress.outages_settled_at = now;
            self.progress.advance_at = None;
            self.show_progress();
        }
    }

    /// Once everyone has answered, lost time has cost nothing unless speed scores.
    pub(super) fn may_have_lost_out(&self, index: Index) -> bool {
        let (answered, players) = self.answered(index);
        answered < players || self.round_of(index).is_some_and(|round| round.scoring == Scoring::Speed)
    }
}
