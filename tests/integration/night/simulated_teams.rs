//! A rehearsal's simulated teams, against the pure rules.

use pub_trivia::domain::{
    ids::RequestId,
    limits,
    marking::Verdict,
    night::{Command, Stage, Step, Transition},
    rehearsal::{TEAM_NAMES, due_commands},
};
use serde_json::{Value, json};

use super::dry_run::DryRun;
use crate::fixture::{
    merged,
    questions::{choice, choices, question, quiz, sheet, text, timed},
};

const TEAMS: usize = TEAM_NAMES.len();

fn open(quiz: Value, switches: Value) -> DryRun {
    let mut room = DryRun::open(quiz, switches, TEAMS);
    room.night.plan.simulated_teams = TEAMS;
    room
}

/// Gives them time for anything. Each command comes twice, as from two nodes, and none may be refused.
fn let_them_play(room: &mut DryRun) {
    room.now += limits::SIMULATED_THINKING_MS.end;
    for command in [due_commands(&room.night, room.now), due_commands(&room.night, room.now)].concat() {
        room.apply(command.clone()).unwrap_or_else(|refusal| panic!("{command:?}: {refusal:?}"));
    }
    assert!(due_commands(&room.night, room.now).is_empty());
}

fn play_to_the_end(room: &mut DryRun, mut before_marking: impl FnMut(&DryRun)) {
    while !room.night.progress().is_over() {
        let_them_play(room);
        if matches!(room.night.next_step(), Step::Wait { .. }) {
            before_marking(room);
            room.transition(Transition::AcceptSuggestions { id: RequestId::random() }).unwrap();
        }
        room.next();
    }
}

/// The first `TYPED` have near misses, and all but the last two have a key.
fn every_kind() -> Vec<Value> {
    let parts = json!([{"accept": ["Mercury"]}, {"accept": ["Venus"]}, {"accept": ["Mars"]}]);
    let others = [
        json!({"kind": "number", "value": 1966, "margin": 2}),
        json!({"kind": "parts", "parts": parts}),
        json!({"kind": "parts", "parts": parts, "any_order": true, "ask": 2}),
        json!({"kind": "multi", "options": ["Pils", "Porter", "Stout"], "correct": [1, 2]}),
        json!({"kind": "true_false", "answer": false}),
        json!({"kind": "order", "items": ["Half", "Pint", "Gallon"]}),
        json!({"kind": "match", "pairs": [["Peru", "Lima"], ["Chile", "Santiago"], ["Cuba", "Havana"]]}),
    ];
    let unscored = [json!({"kind": "poll", "options": ["Crisps", "Nuts"]}), json!({"kind": "slide"})];
    let typed = [text("Canberra"), text("7"), text("東京")];
    typed.into_iter().chain(others.map(question)).chain([choice()]).chain(unscored.map(question)).collect()
}
const TYPED: usize = 6;

#[test]
fn every_kind_gets_right_and_wrong_answers_and_typed_ones_leave_marking() {
    for round in [timed(every_kind()), sheet(every_kind()), merged(sheet(every_kind()), json!({"handout": true}))] {
        let mut room = open(quiz([round]), json!({}));
        let (poll, mut markings) = (every_kind().len() - 2, 0);
        play_to_the_end(&mut room, |room| {
            markings += 1;
            for index in 0..poll {
                let tally = room.night.tally(index);
                let with = |verdict| (0..TEAMS).filter(|&seat| tally.outcome(seat).verdict() == Some(verdict)).count();
                assert_eq!(with(Verdict::Right), 4, "question {index}");
                assert!(with(Verdict::Wrong) + with(Verdict::Half) >= 2, "question {index}");
                assert_eq!(tally.unmarked > 0, index < TYPED, "question {index}");
            }
        });
        assert_eq!(markings, 1);
        assert!((0..=poll).all(|index| room.night.answered(index) == (TEAMS, TEAMS)));
    }
}

#[test]
fn each_plays_a_joker_and_stakes_on_a_wager() {
    let wager = merged(timed([merged(choice(), json!({"points": 5}))]), json!({"scoring": "wager"}));
    let mut room = open(quiz([timed([choice()]), sheet([choice()]), wager]), json!({"jokers": true}));
    play_to_the_end(&mut room, |_| {});
    for (_, team) in room.night.roster().playing() {
        std::assert_matches!(team.extras.joker, Some(0 | 1));
        assert!((1.0..=5.0).contains(&team.extras.stakes[&2].to_f64()));
    }
}

#[test]
fn only_the_tied_play_a_tie_break_and_one_wins_it() {
    let mut room = open(choices(1), json!({}));
    room.next();
    let_them_play(&mut room);
    let question = json!({"prompt": "How many?", "value": 206});
    room.press(json!({"type": "tie_break", "rank": 1, "question": question, "seconds": 30}));
    let_them_play(&mut room);
    assert_eq!(room.night.asking(1).unwrap().answers.len(), 4);
    assert_eq!(room.night.standings().rows.iter().filter(|row| row.rank == 1).count(), 1);
}

#[test]
fn they_think_first_wait_out_a_pause_and_stay_present() {
    let mut room = open(choices(1), json!({}));
    room.next();
    assert!(due_commands(&room.night, room.now).is_empty());
    room.press(json!({"type": "pause"}));
    room.now += limits::AWAY_MS;
    std::assert_matches!(&due_commands(&room.night, room.now)[..], [Command::Seen(seats)] if seats.len() == TEAMS);
    room.press(json!({"type": "resume"}));
    let_them_play(&mut room);
    assert!(room.night.progress().stage == Stage::Question { index: 0 } && room.night.counts(0));
}

#[test]
fn nobody_plays_for_a_real_team() {
    let mut room = DryRun::open(choices(1), json!({}), TEAMS + 1);
    room.next();
    room.now += limits::SIMULATED_THINKING_MS.end;
    assert!(due_commands(&room.night, room.now).is_empty());
    room.night.plan.simulated_teams = TEAMS;
    let_them_play(&mut room);
    assert_eq!(room.night.answered(0), (TEAMS, TEAMS + 1));
}
