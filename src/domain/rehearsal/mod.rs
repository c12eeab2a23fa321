//! The simulated teams of a rehearsal. They send the commands that phones send, and keep no state: what each does
//! follows from the night and the time, so any node can act for them, and two nodes only repeat each other.

mod guess;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use self::guess::{Aim, guess};
use super::{
    ids::{Index, Millis, Seat},
    limits,
    night::{Command, Move, Night, Stage, Submission},
    points::Points,
};

/// They take the first seats.
pub const TEAM_NAMES: [&str; 8] = [
    "Back Table",
    "Half Pints",
    "Wild Guesses",
    "Window Seat",
    "Spare Pencils",
    "Beer Mats",
    "Late Arrivals",
    "Crisp Packets",
];

/// Dealt out afresh for each question, so that every question has all three, and totals are often level.
const AIMS: [Aim; TEAM_NAMES.len()] =
    [Aim::Right, Aim::Right, Aim::Right, Aim::Right, Aim::Near, Aim::Near, Aim::Wrong, Aim::Wrong];

/// What the simulated teams should have done by `now`, and have not.
pub fn due_commands(night: &Night, now: Millis) -> Vec<Command> {
    let teams = || night.roster().playing().take_while(|&(seat, _)| seat < night.plan.simulated_teams);
    let mut commands = Vec::new();
    for (seat, team) in teams() {
        let answers = open_questions(night).filter_map(|index| answer(night, seat, index, now));
        let moves = joker(night, seat).into_iter().chain(stake(night, seat)).chain(answers);
        commands.extend(moves.map(|play| Command::Move(team.id, play)));
    }
    let unseen: Vec<Seat> = teams().map(|(seat, _)| seat).filter(|&seat| night.is_due_a_sighting(seat, now)).collect();
    commands.extend((!unseen.is_empty()).then_some(Command::Seen(unseen)));
    commands
}

/// The same throws for the same occasion, on every node.
fn dice(night: &Night, occasion: impl Hash) -> StdRng {
    StdRng::seed_from_u64(BuildHasherDefault::<DefaultHasher>::default().hash_one((night.id, occasion)))
}

fn open_questions(night: &Night) -> impl Iterator<Item = Index> {
    let on_sheet = night.unrevealed_sheet().filter(|_| night.progress().sheet.is_some());
    night.timed_question().into_iter().chain(on_sheet).filter(|&index| !night.is_void(index))
}

fn joker(night: &Night, seat: Seat) -> Option<Move> {
    let Stage::RoundCard { round } = night.progress().stage else { return None };
    let mut rounds: Vec<usize> = night.joker_rounds().collect();
    rounds.shuffle(&mut dice(night, ("joker", seat)));
    let unplayed = night.chosen_joker(seat).is_none() && night.can_move_joker(seat);
    (unplayed && rounds.first() == Some(&round) && !night.round_has_started(round)).then_some(Move::Joker { round })
}

fn stake(night: &Night, seat: Seat) -> Option<Move> {
    let Stage::Stakes { index } = night.progress().stage else { return None };
    let most = night.slots()[index].question.points;
    let points = Points::whole(dice(night, ("stake", seat, index)).random_range(1..=(most.halves() / 2).max(1)));
    let unstaked = !night.roster().all()[seat].extras.stakes.contains_key(&index);
    unstaked.then_some(Move::Stake { index, points: points.min(most) })
}

fn answer(night: &Night, seat: Seat, index: Index, now: Millis) -> Option<Move> {
    let asking =
        night.asking(index).filter(|asking| !asking.answers.contains_key(&seat) && night.plays(index, seat))?;
    let mut own_dice = dice(night, ("answer", seat, index, asking.attempt));
    let thinks_for = own_dice.random_range(limits::SIMULATED_THINKING_MS);
    let is_ready = match night.progress().clock.filter(|_| !asking.on_sheet) {
        Some(clock) => clock.paused_at.is_none() && clock.total - clock.left(now) >= thinks_for.min(clock.total / 2),
        None => now - asking.opened_at >= thinks_for,
    };
    if !is_ready {
        return None;
    }
    let mut places: [usize; AIMS.len()] = std::array::from_fn(|place| place);
    places.shuffle(&mut dice(night, ("aims", index, asking.attempt)));
    let place = *places.get(seat)?;
    let answer = guess(&night.slots()[index], AIMS[place], place, &mut own_dice)?;
    Some(Move::Answer(Submission { index, answer, attempt: Some(asking.attempt), revision: Some(0) }))
}
