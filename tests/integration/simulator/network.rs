//! Requests on their way, which can overtake each other and arrive again.

use std::collections::VecDeque;

use pub_trivia::{
    domain::{
        ids::{ParticipantId, RequestId},
        night::{Command, Join, Seating, Transition},
    },
    store::night::Purpose,
};

use crate::night::{dice::Dice, dry_run::new_table};

#[derive(Default)]
pub struct Network {
    in_flight: VecDeque<Command>,
    delivered: Vec<Command>,
}

impl Network {
    pub fn is_quiet(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// A join gets the key that its repeats will carry too.
    pub fn send(&mut self, mut command: Command) {
        if let Some(join) = join_in(&mut command) {
            join.join_key = Some(RequestId::random().to_string());
        }
        self.in_flight.push_back(command);
    }

    pub fn send_again(&mut self, burst: Vec<Command>) {
        self.in_flight.extend(burst);
    }

    pub fn repeat_an_old_request(&mut self, dice: &mut Dice) {
        self.in_flight.push_back(dice.pick(&self.delivered).clone());
    }

    /// Some of the requests in flight, not always the oldest. End goes alone, as it does in a node's queue.
    pub fn deliver(&mut self, dice: &mut Dice) -> (Vec<Command>, Purpose) {
        let (mut burst, mut purpose) = (Vec::new(), Purpose::Other);
        for _ in 0..self.in_flight.len().min(1 + dice.below(8)) {
            let place = if dice.one_in(4) { dice.below(self.in_flight.len()) } else { 0 };
            let ends = matches!(&self.in_flight[place], Command::Transition(end) if matches!(**end, Transition::End));
            if purpose == Purpose::End || ends && !burst.is_empty() {
                break;
            }
            let mut command = received(self.in_flight.remove(place).unwrap());
            if ends {
                purpose = Purpose::End;
            } else if join_in(&mut command).is_some() {
                purpose = Purpose::Join;
            }
            burst.push(command);
        }
        self.delivered.extend(burst.clone());
        (burst, purpose)
    }
}

fn join_in(command: &mut Command) -> Option<&mut Join> {
    match command {
        Command::Join(join) => Some(join),
        Command::Transition(transition) => match &mut **transition {
            Transition::AddPaperTeam(join) => Some(join),
            _ => None,
        },
        _ => None,
    }
}

/// The server draws new ids each time that a request reaches it.
fn received(mut command: Command) -> Command {
    let renew = |seating: &mut Seating| {
        if let Seating::New(table) = seating {
            *table = new_table();
        }
    };
    if let Some(join) = join_in(&mut command) {
        join.id = ParticipantId::random();
        renew(&mut join.seating);
    } else if let Command::Transition(transition) = &mut command
        && let Transition::MoveTeam { seating, .. } = &mut **transition
    {
        renew(seating);
    }
    command
}
