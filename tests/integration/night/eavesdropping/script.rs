//! A quiz with a timed round, a sheet and a wager, in which every secret is a word of its own.

use pub_trivia::domain::ids::MediaId;
use serde_json::{Value, json};

use crate::{
    fixture::{
        Night, Node, merged,
        questions::{choices, question, quiz, sheet, timed},
    },
    media::{files, upload},
    night::dry_run::parsed,
};

pub const QUESTIONS: usize = 6;
/// The host leaves this one out.
pub const SKIPPED: usize = 2;
const NUMBER: usize = 1;
const PARTS: usize = 4;
/// The first questions have pictures.
const ILLUSTRATED: usize = 2;

pub const RIVALS_GUESS: &str = "Quokka";
const NOTES: &str = "Zebra";
const TIE_BREAK: &str = "Wombat";
pub const NEVER_SHOWN: [&str; 3] = [RIVALS_GUESS, NOTES, TIE_BREAK];

/// With a decimal point, a number cannot turn up by chance in a time or an id.
pub fn key(index: usize) -> String {
    if index == NUMBER { "731.625".into() } else { format!("Xanadu{index}") }
}

/// The prompt, and the picture's description.
pub fn asked_with(index: usize) -> [String; 2] {
    [format!("Riddle{index}"), format!("Sketch{index}")]
}

/// The key, another spelling of it, and the fact.
pub fn revealed_with(index: usize) -> [String; 3] {
    [key(index), format!("Shangdu{index}"), format!("Morsel{index}")]
}

pub fn answer_to(index: usize, word: &str) -> Value {
    if index == PARTS { json!({"parts": [word]}) } else { json!({"text": word}) }
}

fn written(index: usize, pictures: Option<&[MediaId; 2]>) -> Value {
    let ([prompt, alt], [key, spelling, fact]) = (asked_with(index), revealed_with(index));
    let kind = match index {
        NUMBER => json!({"kind": "number", "value": key.parse::<f64>().unwrap()}),
        PARTS => json!({"kind": "parts", "parts": [{"label": "Place", "accept": [key, spelling]}]}),
        _ => json!({"kind": "text", "accept": [key, spelling]}),
    };
    let media = pictures.map_or(json!({}), |[asked, revealed]| {
        json!({
            "media": {"id": asked, "kind": "picture", "alt": alt},
            "reveal_media": {"id": revealed, "kind": "picture", "alt": fact},
        })
    });
    question(merged(merged(kind, media), json!({"prompt": prompt, "fact": fact, "notes": NOTES})))
}

/// The night, and each illustrated question's two pictures.
pub async fn open(node: &Node) -> (Night, Vec<[MediaId; 2]>) {
    let last_week = Night::open(node, choices(1)).await;
    last_week.end().await.ok();
    let picture = async |width: usize| {
        parsed(upload(&last_week.host, files::photo_on_its_side(width as u32, 8)).await.ok()["id"].take())
    };
    let mut pictures: Vec<[MediaId; 2]> = Vec::new();
    for index in 0..ILLUSTRATED {
        pictures.push([picture(10 + index).await, picture(20 + index).await]);
    }
    let some = |indices: std::ops::Range<usize>| indices.map(|index| written(index, pictures.get(index)));
    let rounds = [timed(some(0..3)), sheet(some(3..5)), merged(timed(some(5..QUESTIONS)), json!({"scoring": "wager"}))];
    let quiz = merged(quiz(rounds), json!({"tie_break": {"prompt": TIE_BREAK, "value": 1}}));
    let created = last_week.host.post("/api/host/create_quiz", json!({"quiz": quiz})).await.ok();
    (last_week.open_again(merged(created, json!({"jokers": true}))).await, pictures)
}
