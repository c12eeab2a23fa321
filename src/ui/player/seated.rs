//! What a phone knows once it has a seat, and what follows from that for each card.

use super::outbox::{Draft, Outbox};
use crate::{
    domain::{
        answer::Answer,
        ids::{Index, Millis},
        night::Submission,
        quiz::option_letter,
    },
    ui::{
        card::{Entry, options},
        messages::phone::Phone,
    },
    views::{
        card::Card,
        player::{Claim, Phase, PlayerView},
    },
};

pub struct Seated {
    pub claim: Claim,
    pub view: PlayerView,
    pub outbox: Outbox,
}

/// The cards that are drawn as forms, each with its index.
pub fn forms(view: &PlayerView) -> impl Iterator<Item = (Index, &Card)> {
    let cards = view.room.cards.iter().filter(|_| matches!(view.phase, Phase::Question | Phase::PensDown));
    cards.filter_map(|card| Some((view.room.sheet.map(|first| first + card.place - 1).or(view.index)?, card)))
}

impl Seated {
    pub fn new(claim: Claim, view: PlayerView) -> Self {
        Self { claim, view, outbox: Outbox::default() }
    }

    fn card(&self, index: Index) -> Option<&Card> {
        forms(&self.view).find(|&(at, _)| at == index).map(|(_, card)| card)
    }

    /// A view from a node that is behind is ignored.
    pub fn show(&mut self, view: PlayerView) {
        if view.version >= self.view.version {
            self.outbox.prune(|draft| forms(&view).any(|(index, card)| draft.is_for(index, card.reruns + 1)));
            self.view = view;
        }
    }

    pub fn entry(&self, index: Index) -> Entry {
        let (view, on_sheet) = (&self.view, self.view.room.sheet.is_some());
        let written = view.you.written.iter().find(|written| written.index == index);
        let revision = written.map_or(0, |written| written.revision);
        let draft = self.card(index).and_then(|card| self.outbox.find(index, card.reruns + 1));
        // After pens-down, a sheet shows what the host has.
        let own = draft.filter(|draft| draft.outranks(revision) && view.phase == Phase::Question);
        let stored = written
            .filter(|written| !written.answer.is_blank())
            .map(|_| if on_sheet { Phone::Saved } else { Phone::LockedIn });
        let overruled = draft
            .and_then(Draft::status)
            .filter(|status| matches!(status, Phone::TeammateFirst | Phone::TeammateChanged));
        let status = own.map_or(overruled.or(stored), Draft::status);
        let answered = !on_sheet && status.is_some_and(|status| status != Phone::Refused);
        let rubbed_out = draft.map(|draft| draft.wanted.answer.blanked());
        Entry {
            answer: own
                .map(|own| &own.wanted.answer)
                .or(written.map(|written| &written.answer))
                .cloned()
                .or(rubbed_out),
            revision,
            status,
            locked: answered || view.you.watching || view.phase == Phase::PensDown,
        }
    }

    /// Takes what a card's form now holds.
    pub fn edit(&mut self, held: Submission, submitted: bool, now: Millis) {
        let entry = self.entry(held.index);
        if let Some(card) = self.card(held.index).filter(|card| !entry.locked && held.attempt == Some(card.reruns + 1))
        {
            let words = words(card, &held.answer);
            let wanted = Submission { revision: Some(entry.revision), ..held };
            self.outbox.edit(
                Draft::new(wanted, self.view.room.sheet.is_some(), card.number().unwrap_or_default(), words),
                submitted,
                now,
            );
        }
    }
}

fn words(card: &Card, answer: &Answer) -> String {
    let options = options(card);
    let option = |&at: &usize| match options.get(at) {
        Some(words) if !words.is_empty() => words.clone(),
        _ => option_letter(at).into(),
    };
    let pieces: Vec<String> = match answer {
        Answer::Choice(chosen) => chosen.iter().map(option).collect(),
        Answer::Order(placed) => placed.iter().flatten().map(option).collect(),
        Answer::Text(typed) => return typed.clone(),
        Answer::Parts(parts) => parts.clone(),
    };
    pieces.join(", ")
}
