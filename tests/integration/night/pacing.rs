//! The rules that depend on exact times.

use pub_trivia::domain::{
    error::Code,
    ids::{MediaId, RequestId},
    limits::{ANSWER_GRACE_MS, AUTO_ADVANCE_MS, AWAY_MS, IDLE_SESSION_MS, OUTAGE_MS, READMIT_MS},
    night::{Command, Move, Now, Seating, Setting, Stage, TeamChange, Transition},
};
use serde_json::{Value, json};

use super::dry_run::{DryRun, joining, new_table, parsed};
use crate::fixture::{
    merged,
    questions::{RIGHT, choice, choices, quiz, timed},
};

const WINDOW: i64 = 240_000;

fn right() -> Value {
    json!({"choice": [RIGHT]})
}

#[test]
fn an_answer_is_timed_from_its_arrival_with_a_short_grace() {
    let speed = merged(timed([merged(choice(), json!({"points": 100}))]), json!({"scoring": "speed"}));
    let mut room = DryRun::open(quiz([speed]), json!({}), 5);
    room.next();
    let last = WINDOW + ANSWER_GRACE_MS;
    for (seat, arrived) in [0, WINDOW / 2, WINDOW, last, last + 1].into_iter().enumerate() {
        let outcome = room.night.apply(room.answering(seat, 0, right()), Now { at: last + 900, arrived });
        assert_eq!(outcome.err().map(|error| error.code), (arrived > last).then_some(Code::QuestionClosed));
    }
    assert_eq!(room.wait_for_timer(), last);
    assert_eq!([0, 1, 2, 3, 4].map(|seat| room.score(seat)), [100., 75., 50., 50., 0.]);
    const { assert!(ANSWER_GRACE_MS <= 1_000) };
}

#[test]
fn a_timer_rechecks_its_deadline_since_the_host_may_have_moved_it() {
    let mut room = DryRun::open(choices(1), json!({}), 1);
    room.next();
    room.now = 1_000;
    room.press(json!({"type": "pause"}));
    room.now = 2 * WINDOW;
    assert_eq!(room.fire_timer(), Err(Code::InvalidTransition));
    room.press(json!({"type": "resume"}));
    room.press(json!({"type": "add_time", "seconds": 5}));
    assert_eq!(room.fire_timer(), Err(Code::InvalidTransition));
    assert_eq!(room.wait_for_timer(), WINDOW - 1_000 + 5_000 + ANSWER_GRACE_MS);
}

#[test]
fn a_timer_belongs_to_its_own_asking() {
    let mut room = DryRun::open(choices(1), json!({}), 1);
    room.next();
    let stale = Transition::Due { step: room.step() };
    room.now = WINDOW;
    room.correct(json!({"type": "rerun", "index": 0, "attempt": 2})).unwrap();
    for now in [WINDOW + ANSWER_GRACE_MS, 3 * WINDOW] {
        room.now = now;
        assert_eq!(room.transition(stale.clone()), Err(Code::InvalidTransition));
    }
    assert_eq!(room.night.open_question(), Some(0));
}

#[test]
fn the_early_close_passes_over_only_someone_both_unseen_and_silent() {
    let (seen, answered, doubt) = (1, 2, 3);
    for (excuse, waited, closes) in [
        (0, AWAY_MS, true),
        (0, AWAY_MS - 1, false),
        (seen, AWAY_MS, false),
        (answered, AWAY_MS, false),
        (doubt, AWAY_MS, false),
    ] {
        let mut room = DryRun::open(choices(2), json!({}), 2);
        room.next();
        if excuse == answered {
            room.answer(1, 0, right()).unwrap();
        }
        room.next();
        room.next();
        room.now = waited;
        room.watching_since = i64::from(excuse == doubt);
        if excuse == seen {
            room.apply(Command::Seen(vec![1])).unwrap();
        }
        room.answer(0, 1, right()).unwrap();
        assert_eq!(room.night.open_question().is_none(), closes, "excuse {excuse} after {waited} ms");
    }
}

#[test]
fn the_early_close_waits_for_someone_who_has_staked() {
    let wagers = merged(timed([choice(), choice()]), json!({"scoring": "wager"}));
    for staked in [false, true] {
        let mut room = DryRun::open(quiz([wagers.clone()]), json!({}), 2);
        while room.night.progress().stage != (Stage::Stakes { index: 1 }) {
            room.next();
        }
        room.now = AWAY_MS;
        if staked {
            let stake = Move::Stake { index: 1, points: parsed(json!(1)) };
            room.apply(Command::Move(room.night.roster().all()[1].id, stake)).unwrap();
        }
        room.next();
        room.answer(0, 1, right()).unwrap();
        assert_eq!(room.night.open_question().is_some(), staked);
    }
}

#[test]
fn auto_advance_shows_every_reveal_and_sits_out_the_break() {
    let first = merged(timed([choice()]), json!({"break_minutes": 10}));
    let mut room = DryRun::open(quiz([first, timed([choice()])]), json!({"auto_advance": true}), 2);
    room.next();
    let (shown, question) = (AUTO_ADVANCE_MS, WINDOW + ANSWER_GRACE_MS);
    for expected in [shown, question, shown, shown, 600_000, shown, question, shown] {
        assert_eq!(room.wait_for_timer(), expected, "before {:?}", room.night.progress().stage);
    }
    assert_eq!((room.night.progress().stage, room.night.progress().due_at()), (Stage::Ended, None));
}

#[test]
fn a_launch_that_fell_due_during_an_outage_waits_for_the_host() {
    for (late, launches) in [(OUTAGE_MS, true), (OUTAGE_MS + 1, false)] {
        let mut room = DryRun::open(choices(2), json!({"auto_advance": true}), 1);
        room.next();
        room.next();
        room.now = AUTO_ADVANCE_MS + late;
        room.fire_timer().unwrap();
        assert_eq!(room.night.open_question().is_some(), launches);
        if !launches {
            assert_eq!(room.night.progress().advance_at, None);
            room.transition(Transition::Set(Setting::AutoAdvance(true))).unwrap();
            assert_eq!(room.wait_for_timer(), AUTO_ADVANCE_MS);
            assert_eq!(room.night.open_question(), Some(1));
        }
    }
}

#[test]
fn auto_advance_goes_on_once_a_paper_team_is_scored_or_removed() {
    let score = json!({"type": "paper_score", "seat": 1, "round": 0, "points": 1});
    let score = Transition::Correct { id: RequestId::random(), correction: parsed(score) };
    for remedy in [score, Transition::Team { seat: 1, change: TeamChange::Remove }] {
        let mut room = DryRun::open(choices(1), json!({"auto_advance": true}), 1);
        room.transition(Transition::AddPaperTeam(joining("Pens", Seating::New(new_table())))).unwrap();
        room.next();
        room.next();
        assert_eq!(room.night.progress().advance_at, None);
        room.transition(remedy).unwrap();
        assert_eq!(room.wait_for_timer(), AUTO_ADVANCE_MS);
    }
}

#[test]
fn the_clock_waits_for_a_clip_that_the_room_can_hear() {
    let clip = json!({"media": {"id": MediaId::random(), "kind": "audio"}});
    let mut room = DryRun::open(quiz([timed([merged(choice(), clip)])]), json!({}), 1);
    room.next();
    room.now = WINDOW;
    room.next();
    room.apply(Command::SoundBlocked(true)).unwrap();
    room.now = 3 * WINDOW;
    assert_eq!(room.fire_timer(), Err(Code::InvalidTransition));
    room.next();
    assert_eq!(room.wait_for_timer(), WINDOW + ANSWER_GRACE_MS);
}

#[test]
fn an_answer_puts_off_the_idle_end_but_a_phone_left_open_does_not() {
    let mut room = DryRun::open(choices(1), json!({}), 2);
    room.next();
    room.press(json!({"type": "pause"}));
    room.now = IDLE_SESSION_MS - 1;
    room.answer(0, 0, right()).unwrap();
    room.now += AWAY_MS * 10;
    room.apply(Command::Seen(vec![0, 1])).unwrap();
    assert_eq!(room.wait_for_timer(), IDLE_SESSION_MS - AWAY_MS * 10);
    assert_eq!((room.night.progress().stage, room.score(0)), (Stage::Ended, 1.));
}

#[test]
fn a_readmission_lapses() {
    for (waited, expected) in [(READMIT_MS, None), (READMIT_MS + 1, Some(Code::NameTaken))] {
        let mut room = DryRun::open(choices(1), json!({"team_mode": false}), 1);
        room.transition(Transition::Team { seat: 0, change: TeamChange::Readmit }).unwrap();
        room.now = waited;
        let join = room.apply(Command::Join(Box::new(joining("Team 0", Seating::At(new_table())))));
        assert_eq!(join.err().map(|error| error.code), expected);
        assert_eq!(room.night.roster().all()[0].is_away(room.now), expected.is_some());
    }
}
