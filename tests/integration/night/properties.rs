//! What must hold after any sequence of commands.

use pub_trivia::{
    domain::{
        error::Code,
        ids::RequestId,
        night::{Command, Night, Slot, Step, Table, Transition, Wait},
    },
    store,
    views::player::Claim,
};
use serde_json::{Value, json};

use super::{
    adjust, authority,
    dice::Dice,
    dry_run::{DryRun, new_table, parsed},
};
use crate::fixture::race::{Pair, snapshot};

const NIGHTS: u64 = 40;
const COMMANDS: usize = 150;

/// Plays random nights, and hands each to `finally` at a random point.
fn play(mut each: impl FnMut(&mut DryRun, Command), mut finally: impl FnMut(&mut DryRun)) {
    for seed in 0..NIGHTS {
        let mut dice = Dice::new(seed);
        let mut room = DryRun::open(dice.quiz(true), dice.switches(), 4);
        let tables = Vec::from_iter((0..4).map(|_| new_table()));
        for _ in 0..dice.below(2 * COMMANDS) {
            room.now += dice.pick([0, 1, 900, 5_000, 61_000]);
            let command = dice.command(&room.night, &tables);
            each(&mut room, command);
        }
        finally(&mut room);
    }
}

/// The same rows in a night that has derived nothing yet.
fn reloaded(night: &Night) -> Night {
    let mut fresh = Night::new(night.id, night.origin.clone(), night.plan.clone(), night.progress().clone());
    for (index, slot) in night.slots().iter().enumerate() {
        fresh.put_slot(Slot::new(slot.round, slot.question.clone(), slot.shuffled.clone(), slot.among.clone()));
        slot.askings.iter().for_each(|asking| fresh.put_asking(index, asking.clone()));
    }
    night.roster().all().iter().cloned().enumerate().for_each(|(seat, team)| fresh.put_participant(seat, team));
    night.log().iter().cloned().enumerate().for_each(|(position, entry)| fresh.put_entry(position, entry));
    fresh
}

#[test]
fn a_refused_command_changes_nothing_and_an_accepted_one_leaves_nothing_stale() {
    let check = |room: &mut DryRun, command: Command| {
        room.night.take_changes();
        let before = snapshot(&room.night);
        let outcome = room.apply(command.clone());
        let (after, changes) = (snapshot(&room.night), room.night.take_changes());
        if outcome.is_err() || changes.is_empty() {
            assert_eq!(before, after, "{command:?}");
            return assert!(changes.is_empty(), "{command:?}");
        }
        assert_eq!(after, snapshot(&reloaded(&room.night)), "{command:?}");
        assert!(changes.progress || before["progress"] == after["progress"], "{command:?}");

        let arrived = before["phones"].as_array().unwrap().len() < after["phones"].as_array().unwrap().len();
        let scores = |shot: &Value| {
            let rows = shot["state"]["leaderboard"].as_array().unwrap().iter();
            rows.map(|row| json!([row["seat"], row["score"], row["rank"]])).collect::<Value>()
        };
        assert!(changes.scores || arrived || scores(&before) == scores(&after), "{command:?}");
        if !changes.everyone {
            for (at, (seat, _)) in room.night.roster().playing().enumerate() {
                let told = changes.participants.contains(&seat) || changes.answers.iter().any(|given| given.2 == seat);
                assert!(told || before["phones"][at] == after["phones"][at], "seat {seat} missed {command:?}");
            }
        }
    };
    play(check, |_| {});
}

#[test]
fn ranks_follow_scores_and_one_question_at_most_is_open() {
    let check = |room: &mut DryRun, command: Command| {
        room.apply(command).ok();
        let (night, standings) = (&room.night, room.night.standings());
        let tie_broken = night.slots().len() > night.plan.question_count();
        for row in standings.rows.iter().filter(|_| standings.scored) {
            let ahead = standings.rows.iter().filter(|other| other.rank < row.rank).count();
            let richer = standings.rows.iter().filter(|other| other.score > row.score).count();
            assert!(row.rank as usize == ahead + 1 && (richer == ahead || tie_broken && richer < ahead));
        }
        let open = night.slots().iter().flat_map(|slot| &slot.askings).filter(|asking| asking.closed_at.is_none());
        assert_eq!(open.count(), usize::from(night.open_question().is_some()));
        assert!(night.timed_question().is_none() || night.progress().clock.is_some());
    };
    play(check, |_| {});
}

#[test]
fn pressing_next_always_reaches_the_end_with_every_question_asked_or_struck_out() {
    let press_on = |room: &mut DryRun| {
        let ended_early = room.night.progress().is_over();
        for _ in 0..100 {
            match room.night.next_step() {
                Step::Nothing => break,
                Step::Wait { on: Wait::NearMisses } => {
                    room.transition(Transition::AcceptSuggestions { id: RequestId::random() }).unwrap();
                }
                Step::Wait { on: Wait::PaperScores } => {
                    let due = *room.night.standings().paper_due.iter().find(|due| !due.recheck).unwrap();
                    let score = json!({"type": "paper_score", "seat": due.seat, "round": due.round, "points": 1});
                    room.correct(score).unwrap();
                }
                _ => room.next(),
            }
        }
        let night = &room.night;
        assert!(night.progress().is_over(), "stuck at {:?}", night.next_step());
        assert!(night.slots().iter().flat_map(|slot| &slot.askings).all(|asking| asking.revealed));
        assert!(ended_early || night.next_question().is_none() && night.standings().waiting_on().is_none());
    };
    play(|room, command| _ = room.apply(command), press_on);
}

#[tokio::test]
async fn two_nodes_that_take_turns_at_random_commands_agree_with_the_database() {
    for seed in 0..3 {
        let mut dice = Dice::new(seed);
        let pair = Pair::open_with(dice.quiz(false), dice.switches()).await;
        let (night, id) = (&pair.night, pair.night.id);
        night.teams(["Team 0", "Team 1", "Team 2"]).await;
        let tables: Vec<Table> = parsed(night.venue["tables"].clone());
        for turn in 1..=COMMANDS {
            let (stored, _) = store::night::read(&night.db, id, None).await.unwrap();
            let live = &dice.pick(&pair.nodes).app.live;
            let outcome = match dice.command(&stored, &tables[..6]) {
                Command::Join(join) => live.join(id, *join).await.map(drop),
                Command::Move(participant_id, play) => {
                    live.play(Claim { session_id: id, participant_id }, play).await.map(drop)
                }
                Command::Transition(transition) => live.transition(authority(night), *transition).await,
                Command::SoundBlocked(_) | Command::Seen(_) | Command::StaffTransition(_) => Ok(()),
            };
            assert!(outcome.err().is_none_or(|error| error.code != Code::Internal));
            if turn % 10 == 0 {
                // An arrival keeps its starting rank until something is scored.
                night.correct(adjust(0, 0.)).await;
                pair.agree().await;
            }
        }
    }
}
