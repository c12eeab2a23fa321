//! Draws the big screen's view from a night. It is the one filter between the night's secrets and the room.

use super::{
    card::{Card, Countdown, Solution},
    feed::RoomView,
    screen::{Asked, Board, Named, Names, Reveal, RoundName, Scene, ScreenView, Split, Standing},
};
use crate::domain::{
    answer::Answer,
    ids::{Index, Millis, Seat},
    limits,
    marking::Verdict,
    night::{Night, Row, Stage, Status},
    points::Points,
    quiz::Kind,
};

impl RoomView for ScreenView {
    fn of(night: &Night, now: Millis) -> Self {
        let progress = night.progress();
        let idle = Self::idle(night.origin.venue_name.clone()).view;
        if progress.is_over() && now - progress.active_at.unwrap_or(night.origin.opened_at) > limits::IDLE_SESSION_MS {
            return idle;
        }
        let preloads = if progress.is_over() { 0 } else { limits::SCREEN_PRELOADS };
        let mut view = Self {
            title: night.plan.title.clone(),
            clock: progress.clock.map(Countdown::from),
            sheet_open: progress.sheet.is_some(),
            walk_in_code: walk_in_code(night).map(String::from),
            message: progress.message.clone(),
            clip: progress.clip,
            sound_blocked: progress.sound_blocked && !progress.is_over(),
            upcoming: night.upcoming_media().take(preloads).map(|media| (media.id, media.kind)).collect(),
            ..idle
        };
        view.scene = view.set_scene(night);
        view
    }
}

/// The code, while it lets a new team in.
pub fn walk_in_code(night: &Night) -> Option<&str> {
    let status = night.progress().status();
    let open = status == Status::Setup || status == Status::Active && night.progress().late_join;
    open.then_some(&night.origin.walk_in_code)
}

impl ScreenView {
    /// Fills in the parts that the scene shows.
    fn set_scene(&mut self, night: &Night) -> Scene {
        let progress = night.progress();
        match progress.stage {
            Stage::Lobby => {
                self.names = names(night, limits::SCREEN_LOBBY_CHARS, |_| true, |_| false);
                Scene::Lobby { team_mode: night.plan.options.team_mode }
            }
            Stage::RoundCard { round } => {
                self.names =
                    names(night, limits::SCREEN_STRIP_CHARS, |seat| night.joker_round(seat) == Some(round), |_| false);
                let (plan, takes_jokers) = (&night.plan.rounds[round], night.joker_rounds().any(|open| open == round));
                Scene::Round { round: round_name(night, round), style: plan.style, scoring: plan.scoring, takes_jokers }
            }
            Stage::Stakes { index } => {
                let slot = &night.slots()[index];
                self.count =
                    Some(count(night, index, |seat| night.roster().all()[seat].extras.stakes.contains_key(&index)));
                Scene::Stakes { round: round_name(night, slot.round.unwrap_or_default()), most: slot.question.points }
            }
            Stage::Question { index } if night.shows_handout() => self.set_handout(night, index),
            Stage::Question { index } | Stage::SheetReveal { index } => self.set_question(night, index, false),
            Stage::Recap { index } => self.set_question(night, index, true),
            Stage::PensDown { round } => Scene::PensDown { round: round_name(night, round) },
            Stage::Break { until } => {
                self.clock = Some(Countdown::until(until));
                Scene::Break
            }
            _ if night.standings().waiting_on().is_some() => Scene::Marking,
            Stage::Standings => {
                self.board = board(night, limits::SCREEN_ROWS);
                Scene::Standings
            }
            Stage::Finale { .. } => {
                self.board = board(night, limits::SCREEN_ROWS);
                Scene::Finale
            }
            Stage::Ended if night.public_rows().is_empty() => Scene::Goodnight,
            Stage::Ended => {
                self.board = final_table(night);
                Scene::Podium
            }
        }
    }

    fn set_question(&mut self, night: &Night, index: Index, recap: bool) -> Scene {
        let (slot, kind, void) = (&night.slots()[index], night.kind(index), night.is_void(index));
        let reveal = Solution::of(night, index).map(|solution| Reveal { solution, right: kind.right_options() });
        let revealed = reveal.is_some();
        if slot.round.is_none() {
            let won = |seat| revealed && night.tally(index).outcome(seat).verdict() == Some(Verdict::Right);
            self.names = names(night, limits::SCREEN_STRIP_CHARS, |seat| night.plays(index, seat), won);
        } else if kind.is_scored() {
            self.board = board(night, limits::SCREEN_LEADERS);
        }
        if !slot.is_slide() && !void {
            self.count = Some(night.answered(index));
            self.result = revealed.then(|| split(night, index));
        }
        let round = slot.round.map(|round| round_name(night, round));
        Scene::Question(Box::new(Asked { round, card: Card::of(night, index), reveal, void, recap }))
    }

    /// A team counts once it has left no blanks.
    fn set_handout(&mut self, night: &Night, index: Index) -> Scene {
        let sheet: Vec<Index> = night.unrevealed_sheet().collect();
        let questions = || sheet.iter().filter(|&&index| !night.slots()[index].is_slide());
        let finished =
            |seat| questions().all(|&index| night.asking(index).and_then(|asking| asking.answer_of(seat)).is_some());
        self.count = Some(count(night, index, finished));
        let round = round_name(night, night.slots()[index].round.unwrap_or_default());
        Scene::Handout { round, cards: sheet.iter().map(|&index| Card::of(night, index)).collect() }
    }
}

fn round_name(night: &Night, round: usize) -> RoundName {
    let plan = &night.plan.rounds[round];
    RoundName { number: round + 1, title: plan.title.clone(), questions: night.numbered_in(plan) }
}

fn players(night: &Night, index: Index) -> impl Iterator<Item = Seat> {
    (0..night.roster().all().len()).filter(move |&seat| night.plays(index, seat))
}

fn count(night: &Night, index: Index, done: impl Fn(Seat) -> bool) -> (usize, usize) {
    (players(night, index).filter(|&seat| done(seat)).count(), players(night, index).count())
}

fn split(night: &Night, index: Index) -> Split {
    let kind = night.kind(index);
    let options = if matches!(kind, Kind::TrueFalse { .. }) { Kind::TRUE_FALSE.len() } else { kind.options().len() };
    let mut votes = vec![0; options];
    for answer in players(night, index).filter_map(|seat| night.asking(index)?.answer_of(seat)) {
        if let Answer::Choice(chosen) = answer {
            chosen.iter().for_each(|&option| votes[option] += 1);
        }
    }
    let scored = kind.is_scored() && night.slots()[index].round.is_some();
    Split { votes, right: scored.then(|| (night.tally(index).right_count(), players(night, index).count())) }
}

/// As many of the latest as `room` characters hold.
fn names(night: &Night, mut room: usize, wanted: impl Fn(Seat) -> bool, nearest: impl Fn(Seat) -> bool) -> Names {
    let teams: Vec<_> = night.roster().playing().filter(|&(seat, _)| wanted(seat)).collect();
    let latest = teams.iter().rev().take(limits::SCREEN_ROWS).map_while(|&(seat, team)| {
        room = room.checked_sub(team.public_name().chars().count())?;
        Some(Named { seat, name: team.public_name().into(), nearest: nearest(seat) })
    });
    let mut shown: Vec<Named> = latest.collect();
    shown.reverse();
    Names { shown, total: teams.len() }
}

fn board(night: &Night, most: usize) -> Board {
    let standing = |&Row { seat, score, rank }: &Row| Standing {
        seat,
        rank,
        score,
        name: night.roster().all()[seat].public_name().into(),
        ..Standing::default()
    };
    Board { rows: night.public_rows().iter().take(most).map(standing).collect(), adjusted: false }
}

fn final_table(night: &Night) -> Board {
    let mut board = board(night, limits::SCREEN_ROWS);
    if (2..=limits::SCREEN_ROUND_COLUMNS).contains(&night.plan.rounds.len()) {
        board.adjusted = board.rows.iter().any(|row| night.adjustment(row.seat) != Points::ZERO);
        for row in &mut board.rows {
            let adjustment = board.adjusted.then(|| night.adjustment(row.seat));
            row.rounds = night.standings().rounds_of(row.seat).chain(adjustment).collect();
            row.joker = night.joker_round(row.seat);
        }
    }
    board
}
