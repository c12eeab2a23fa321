//! What a simulated team answers.

use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::domain::{
    answer::Answer, limits, near_miss::Gist, night::Slot, number::Amount, quiz::Kind, text::answer_key,
};

const SHOTS_IN_THE_DARK: [&str; 5] = ["No idea", "Pass", "Cheddar", "Belgium", "Purple"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Right,
    /// Something for the host to mark, where the kind has such a thing. Otherwise wrong, or partly right.
    Near,
    Wrong,
}

/// No two teams have the same `place`, so a nearest-wins question has one winner. `None` for a slide.
pub fn guess(slot: &Slot, aim: Aim, place: usize, dice: &mut StdRng) -> Option<Answer> {
    let kind = &slot.question.kind;
    Some(match kind {
        Kind::Choice { options, .. } | Kind::Poll { options } => one_option(kind, options.len(), aim, dice),
        Kind::TrueFalse { .. } => one_option(kind, Kind::TRUE_FALSE.len(), aim, dice),
        Kind::Multi { options, .. } => Answer::Choice(match (aim, wrong_option(kind, options.len(), dice)) {
            (Aim::Right, _) => kind.right_options(),
            (Aim::Near, Some(wrong)) => kind.right_options().into_iter().chain([wrong]).collect(),
            (_, wrong) => vec![wrong.unwrap_or(0)],
        }),
        Kind::Text { accept } => Answer::Text(words(accept, aim, dice)),
        Kind::Number { value, nearest: true, .. } => Answer::Text(off_by(*value, Amount::whole(place as i64), dice)),
        Kind::Number { value, margin, .. } => Answer::Text(match aim {
            Aim::Right => value.to_string(),
            Aim::Near => format!("about {value}"),
            Aim::Wrong => off_by(*value, *margin + Amount::whole(place as i64), dice),
        }),
        Kind::Order { .. } | Kind::Match { .. } => Answer::Order(arrangement(slot, aim)),
        Kind::Parts { parts, .. } => {
            let slip = dice.random_range(0..kind.part_count().max(1));
            let aim_at = |part| if aim == Aim::Near && part != slip { Aim::Right } else { aim };
            let asked = parts.iter().take(kind.part_count()).enumerate();
            Answer::Parts(asked.map(|(at, part)| words(&part.accept, aim_at(at), dice)).collect())
        }
        Kind::Slide => return None,
    })
}

fn one_option(kind: &Kind, options: usize, aim: Aim, dice: &mut StdRng) -> Answer {
    let (right, wrong) = (kind.right_options().choose(dice).copied(), wrong_option(kind, options, dice));
    Answer::Choice(Vec::from_iter(if aim == Aim::Right { right.or(wrong) } else { wrong.or(right) }))
}

fn wrong_option(kind: &Kind, options: usize, dice: &mut StdRng) -> Option<usize> {
    let right = kind.right_options();
    (0..options).filter(|at| !right.contains(at)).choose(dice)
}

fn off_by(value: Amount, gap: Amount, dice: &mut StdRng) -> String {
    (if value > gap && dice.random() { value.distance(gap) } else { value + gap }).to_string()
}

fn arrangement(slot: &Slot, aim: Aim) -> Vec<Option<usize>> {
    let shown_at = |item: &String| slot.shuffled.iter().position(|shown| shown == item);
    let mut placed: Vec<_> = slot.question.kind.items_to_shuffle().iter().map(shown_at).collect();
    match aim {
        Aim::Near if placed.len() > 1 => placed.swap(0, 1),
        Aim::Wrong => placed.reverse(),
        _ => {}
    }
    placed
}

fn words(accept: &[String], aim: Aim, dice: &mut StdRng) -> String {
    let key = accept.iter().find(|spelling| !spelling.trim().is_empty()).map_or("", |spelling| spelling.trim());
    let wrong = SHOTS_IN_THE_DARK[dice.random_range(0..SHOTS_IN_THE_DARK.len())];
    match aim {
        Aim::Right => key.into(),
        Aim::Near => near_miss(key, wrong, dice).unwrap_or_else(|| wrong.into()),
        Aim::Wrong => wrong.into(),
    }
}

/// A slip of the thumb or a hedge, whichever the marking would put to the host.
fn near_miss(key: &str, wrong: &str, dice: &mut StdRng) -> Option<String> {
    let letters: Vec<char> = key.chars().collect();
    let (before, after) = letters.split_at(letters.len() / 2);
    let dropped = before.iter().chain(after.iter().skip(1)).collect();
    let doubled = before.iter().chain(after.first()).chain(after).collect();
    let is_near = |typed: &String| {
        typed.chars().count() <= limits::ANSWER_CHARS
            && answer_key(typed) != answer_key(key)
            && Gist::of(typed).likeness_to(&Gist::of(key)).is_some()
    };
    [dropped, doubled, format!("{key} or {wrong}")].into_iter().filter(is_near).choose(dice)
}
