//! How the console names a night's questions, stages and steps.

use crate::domain::{
    ids::Index,
    night::{Night, Stage, Step, Wait},
    numbering,
    text::ordinal,
};

/// "Round 2: Music".
pub fn round_name(night: &Night, round: usize) -> String {
    match night.plan.rounds[round].title.trim() {
        "" => format!("Round {}", round + 1),
        title => format!("Round {}: {title}", round + 1),
    }
}

pub fn round_names(night: &Night) -> Vec<String> {
    (0..night.plan.rounds.len()).map(|round| round_name(night, round)).collect()
}

/// For a question that is answered. A tie-break is the only one of its kind.
pub fn number(night: &Night, index: Index) -> usize {
    night.number(index).unwrap_or(1)
}

/// "Round 2, question 3".
pub fn place(night: &Night, index: Index) -> String {
    match night.slots()[index].round {
        None => "Tie-break".into(),
        Some(round) => numbering::place(round, night.number(index)),
    }
}

/// What the room is looking at.
pub fn situation(night: &Night) -> String {
    let of_round = |index| match night.round_of(index) {
        Some(round) => format!("{} of {}", number(night, index), night.numbered_in(round)),
        None => "of the tie-break".into(),
    };
    match night.progress().stage {
        Stage::Lobby => "Lobby".into(),
        Stage::RoundCard { .. } => "Title card".into(),
        Stage::Stakes { index } => format!("Stakes on question {}", of_round(index)),
        Stage::Question { .. } if night.shows_handout() => "The whole round is out".into(),
        Stage::Question { index } | Stage::SheetReveal { index } | Stage::Recap { index }
            if night.slots()[index].is_slide() =>
        {
            "Slide".into()
        }
        Stage::Question { index } | Stage::SheetReveal { index }
            if night.counts(index) && night.kind(index).is_scored() =>
        {
            format!("Answer {}", of_round(index))
        }
        Stage::Question { index } if night.slots()[index].round.is_none() => "Tie-break".into(),
        Stage::Question { index } | Stage::SheetReveal { index } => format!("Question {}", of_round(index)),
        Stage::PensDown { .. } => "Pens are down".into(),
        Stage::Recap { index } => format!("Question {}, again", of_round(index)),
        Stage::Standings => "Standings".into(),
        Stage::Break { .. } => "Break".into(),
        Stage::Finale { rank } => format!("Final table, from {} place down", ordinal(rank)),
        Stage::Ended => "The quiz has finished".into(),
    }
}

/// What the big button does. The room may be reading it, so it names no team and no answer.
pub fn step_label(night: &Night, step: Step) -> String {
    match step {
        Step::IntroduceRound { round } => format!("Introduce round {}", round + 1),
        Step::TakeStakes { index } => format!("Take stakes on question {}", number(night, index)),
        Step::Launch { index } if night.round_of(index).is_some_and(|round| round.handout) => {
            "Hand out the round".into()
        }
        Step::Launch { index } | Step::Reveal { index } if night.slots()[index].is_slide() => "Show the slide".into(),
        Step::Launch { index } => format!("Ask question {}", number(night, index)),
        Step::PlayClip => "Play the clip".into(),
        Step::Close => "Close and reveal".into(),
        Step::PensDown => "Pens down".into(),
        Step::Reveal { index } => format!("Reveal answer {}", number(night, index)),
        Step::ShowStandings => "Show the standings".into(),
        Step::Break { minutes } => format!("Start the {minutes}-minute break"),
        Step::Return => "Back to the quiz".into(),
        Step::Announce { rank }
            if night.standings().rows.last().is_some_and(|last| last.rank > rank)
                && !matches!(night.progress().stage, Stage::Finale { .. }) =>
        {
            format!("Announce {} place and below", ordinal(rank))
        }
        Step::Announce { rank } => format!("Announce {} place", ordinal(rank)),
        Step::Finish if night.standings().scored => "Announce the winner".into(),
        Step::Finish => "Finish the quiz".into(),
        Step::Wait { on: Wait::NearMisses } => "Mark the near misses".into(),
        Step::Wait { on: Wait::PaperScores } => "Type in the paper scores".into(),
        Step::Nothing => "The quiz has finished".into(),
    }
}
