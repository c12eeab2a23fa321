//! A random quiz, opened at a venue of its own.

use pub_trivia::{
    domain::{
        error::Result,
        ids::SessionId,
        night::{Options, Progress, Table},
    },
    store::{self, Db, venues::NewVenue},
};
use serde_json::{Value, json};

use super::model;
use crate::night::{dice::Dice, dry_run::parsed};

const TABLES: usize = 6;

pub struct Opening {
    pub session: SessionId,
    pub tables: Vec<Table>,
    pub progress: Progress,
    /// Its questions are all of the kind that the model can score. Otherwise they are of every kind.
    pub scorable: bool,
}

pub async fn open(db: &Db, dice: &mut Dice) -> Result<Opening> {
    let (mut quiz, switches, scorable) = (dice.quiz(false), dice.switches(), !dice.one_in(4));
    for (index, question) in questions(&mut quiz).enumerate().filter(|_| scorable) {
        *question = model::scorable_question(index, 1 + dice.below(3));
    }
    let options = Options { team_mode: switches["team_mode"] == true, jokers: switches["jokers"] == true };
    let progress = Progress { late_join: !dice.one_in(4), ..parsed(switches) };

    let host = store::accounts::ensure(db, "Simulator").await?.id;
    let venue = store::venues::create(db, host, NewVenue::new("The Crown", TABLES, Some("UTC"))?).await?;
    let quiz = store::quizzes::create(db, host, &parsed(quiz)).await?;
    let session = store::sessions::open(db, host, venue.venue_id, quiz, options, progress.clone()).await?;
    Ok(Opening { session, tables: parsed(json!(venue.tables)), progress, scorable })
}

fn questions(quiz: &mut Value) -> impl Iterator<Item = &mut Value> {
    quiz["rounds"].as_array_mut().unwrap().iter_mut().flat_map(|round| round["questions"].as_array_mut().unwrap())
}
