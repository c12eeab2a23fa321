//! Draws a phone's view from a night. It is the one filter between the night's secrets and a player.

use super::{
    card::{Card, Countdown, Solution},
    player::{Mark, Phase, PlayerView, Room, Written, You},
};
use crate::domain::{
    ids::{Index, Seat},
    limits,
    night::{Night, Stage},
    points::Points,
};

/// What every phone is showing.
pub struct Showing<'a> {
    night: &'a Night,
    pub phase: Phase,
    pub index: Option<Index>,
    /// The questions that can be answered, or at pens-down that could.
    cards: Vec<Index>,
}

impl PlayerView {
    pub fn of(night: &Night, seat: Seat) -> Self {
        let showing = Showing::of(night);
        Self {
            version: night.version,
            phase: showing.phase,
            index: showing.index,
            room: showing.room(),
            you: showing.you(seat),
        }
    }
}

impl<'a> Showing<'a> {
    pub fn of(night: &'a Night) -> Self {
        let progress = night.progress();
        let sheet = || night.unrevealed_sheet().collect();
        let (phase, index, cards) = match progress.stage {
            Stage::Lobby => (Phase::Lobby, None, Vec::new()),
            Stage::RoundCard { .. } => (Phase::Round, progress.current, Vec::new()),
            Stage::Stakes { index } => (Phase::Stakes, Some(index), Vec::new()),
            Stage::Question { .. } | Stage::Recap { .. } if progress.sheet.is_some() => {
                (Phase::Question, progress.current, sheet())
            }
            Stage::Question { index } if night.open_question() == Some(index) => {
                (Phase::Question, Some(index), vec![index])
            }
            Stage::Recap { index } if !night.counts(index) && !night.is_void(index) => {
                (Phase::PensDown, progress.current, sheet())
            }
            Stage::PensDown { .. } => (Phase::PensDown, progress.current, sheet()),
            Stage::Question { index } | Stage::SheetReveal { index } | Stage::Recap { index } => {
                (Phase::Reveal, Some(index), Vec::new())
            }
            Stage::Standings => (Phase::Standings, progress.current, Vec::new()),
            Stage::Break { .. } => (Phase::Break, progress.current, Vec::new()),
            Stage::Finale { .. } => (Phase::Finale, progress.current, Vec::new()),
            Stage::Ended => (Phase::Ended, progress.current, Vec::new()),
        };
        Self { night, phase, index, cards }
    }

    pub fn room(&self) -> Room {
        let (night, progress) = (self.night, self.night.progress());
        let mut room = Room { message: progress.message.clone(), ..Room::default() };
        let round = match progress.stage {
            Stage::RoundCard { round } => Some(&night.plan.rounds[round]),
            _ => self.index.and_then(|index| night.round_of(index)),
        };
        let name_the_round = |room: &mut Room| {
            room.title = round.map_or_default(|round| round.title.clone());
            room.of = round.map_or(0, |round| night.numbered_in(round));
        };
        match (self.phase, self.index, progress.stage) {
            (_, _, Stage::RoundCard { round }) => {
                name_the_round(&mut room);
                room.round = round + 1;
            }
            (_, _, Stage::Break { until }) => room.clock = Some(Countdown::until(until)),
            (Phase::Stakes, Some(index), _) => {
                name_the_round(&mut room);
                room.most_stake = night.slots()[index].question.points;
            }
            (Phase::Question | Phase::PensDown, ..) => {
                name_the_round(&mut room);
                room.cards = self.cards.iter().map(|&index| Card::of(night, index)).collect();
                let on_sheet = progress.sheet.is_some() || self.phase == Phase::PensDown;
                room.sheet = round.filter(|_| on_sheet).map(|round| round.questions.start);
                room.clock = progress.clock.map(Countdown::from);
            }
            (Phase::Reveal, Some(index), stage) => {
                // At a tie-break's reveal most phones have no verdict, so they need the question.
                if stage != (Stage::Question { index }) || !night.kind(index).is_scored() || round.is_none() {
                    name_the_round(&mut room);
                    room.cards = vec![Card::of(night, index)];
                }
                room.solution = Solution::of(night, index);
                room.void = night.is_void(index);
            }
            _ => room.title = night.plan.title.clone(),
        }
        let rows = night.public_rows();
        let shown = match self.phase {
            Phase::Reveal => {
                let leading = rows.partition_point(|row| row.rank == 1);
                room.tied = if leading > limits::PHONE_TOP_ROWS_AT_REVEAL { leading } else { 0 };
                limits::PHONE_TOP_ROWS_AT_REVEAL
            }
            _ => limits::PHONE_TOP_ROWS,
        };
        let leaders = rows.iter().take(shown);
        room.top =
            leaders.map(|row| (row.rank, night.roster().all()[row.seat].public_name().into(), row.score)).collect();
        room.marking = matches!(self.phase, Phase::Standings | Phase::Finale | Phase::Ended)
            && night.standings().waiting_on().is_some();
        if self.offers_jokers() {
            room.joker_rounds = night.joker_rounds().filter(|&round| !night.round_has_started(round)).collect();
        }
        if self.offers_jokers() || self.phase == Phase::Ended {
            room.rounds = night.plan.rounds.iter().map(|round| round.title.clone()).collect();
        }
        room
    }

    fn offers_jokers(&self) -> bool {
        self.night.plan.options.jokers
            && matches!(self.phase, Phase::Lobby | Phase::Round | Phase::Standings | Phase::Break)
    }

    pub fn you(&self, seat: Seat) -> You {
        let night = self.night;
        let me = &night.roster().all()[seat];
        let written = |&index: &Index| {
            let given = night.asking(index)?.answers.get(&seat)?;
            Some(Written { index, answer: given.answer.clone(), revision: given.revision })
        };
        let mut you = You {
            name: me.name.as_str().into(),
            name_held: me.extras.name_held,
            table: (self.night.lacks_card(me) || !me.extras.former_tables.is_empty()).then(|| me.table.clone()),
            written: self.cards.iter().filter_map(written).collect(),
            ..You::default()
        };
        if let (Some(index), Phase::Stakes | Phase::Question | Phase::Reveal) = (self.index, self.phase) {
            you.watching = !night.plays(index, seat);
            you.stake = me.extras.stakes.get(&index).copied();
            if self.phase == Phase::Reveal && night.counts(index) && !you.watching && !night.slots()[index].is_slide() {
                self.add_result(&mut you, index, seat);
            }
        }
        if let Some(best_shown) = night.public_rows().first() {
            you.standing =
                night.standings().row(seat).filter(|row| row.rank >= best_shown.rank).map(|row| (row.rank, row.score));
        }
        if self.phase == Phase::Ended && you.standing.is_some() {
            you.rounds = night.standings().rounds_of(seat).collect();
            you.adjustment = night.adjustment(seat);
            you.joker = night.joker_round(seat);
        } else if self.offers_jokers() {
            you.joker = night.chosen_joker(seat);
            you.can_move_joker = night.can_move_joker(seat);
        }
        you
    }

    fn add_result(&self, you: &mut You, index: Index, seat: Seat) {
        let (night, slot) = (self.night, &self.night.slots()[index]);
        let (mark, outcome) = (self.mark(index, seat), night.tally(index).outcome(seat));
        you.mark = Some(mark);
        let doubled = slot.round.is_some() && night.joker_round(seat) == slot.round;
        you.won = outcome.won + if doubled { outcome.won } else { Points::ZERO };
        if let Some(answer) =
            night.asking(index).and_then(|asking| asking.answer_of(seat)).filter(|_| mark != Mark::Right)
        {
            let pieces = answer.lines(night.kind(index), &slot.shuffled).into_iter().enumerate();
            you.said = pieces
                .map(|(at, line)| (line, outcome.verdicts.get(at).map_or(mark, |&verdict| verdict.into())))
                .collect();
        }
        if let (Stage::SheetReveal { .. }, Some(round)) = (night.progress().stage, night.round_of(index)) {
            let revealed =
                round.questions.clone().filter(|&index| night.counts(index) && night.kind(index).is_scored());
            you.marks = revealed.map(|index| self.mark(index, seat)).collect();
        }
    }

    fn mark(&self, index: Index, seat: Seat) -> Mark {
        match self.night.asking(index).and_then(|asking| asking.answer_of(seat)) {
            None => Mark::Blank,
            Some(_) if !self.night.kind(index).is_scored() => Mark::Unscored,
            Some(_) => self.night.tally(index).outcome(seat).verdict().into(),
        }
    }
}
