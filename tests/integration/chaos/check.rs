//! Holds what the phones and hosts were told against what the database kept. It uses none of the product's rules.

use std::collections::{BTreeMap, HashMap};

use pub_trivia::{
    domain::{
        error::Code,
        ids::{Index, ParticipantId, SessionId},
    },
    views::player::{Mark, Phase, PlayerView},
};
use serde_json::{Value, json};
use sqlx::{Executor, PgConnection};

use super::{hosts::Wins, phone::Record};
use crate::fixture::questions::RIGHT;

/// A second close would overwrite the first and leave no trace, so each committed step is logged.
const AUDIT: &str = "
CREATE TABLE asking_steps (session_id uuid, question_index integer, step text);
CREATE FUNCTION log_asking_steps() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO asking_steps SELECT NEW.session_id, NEW.question_index, step FROM (VALUES
        ('launch', NEW.opened_at IS DISTINCT FROM OLD.opened_at),
        ('close', NEW.closed_at IS DISTINCT FROM OLD.closed_at),
        ('reveal', NEW.revealed <> coalesce(OLD.revealed, false))) steps (step, taken) WHERE taken;
    RETURN NULL;
END $$;
CREATE TRIGGER log_steps AFTER INSERT OR UPDATE ON askings FOR EACH ROW EXECUTE FUNCTION log_asking_steps()";

pub async fn audit(db: &mut PgConnection) {
    db.execute(AUDIT).await.unwrap();
}

/// What the clients of one finished night know.
#[derive(Clone)]
pub struct Testimony {
    pub session: SessionId,
    pub phones: Vec<Record>,
    /// For each question that was asked.
    pub hosts: Vec<Wins>,
}

/// One participant's rows.
#[derive(sqlx::FromRow)]
struct Stored {
    id: ParticipantId,
    name: String,
    half_points: Option<i64>,
    /// Each answer's question and content.
    answers: sqlx::types::Json<Vec<(Index, Value)>>,
}

impl Testimony {
    /// Empty if every promise was kept.
    pub async fn broken_promises(&self, db: &mut PgConnection) -> Vec<String> {
        let sql = "SELECT p.id, p.name, l.half_points, coalesce(a.answers, '[]') AS answers FROM table_participants p
                   LEFT JOIN leaderboard_entries l USING (session_id, seat)
                   LEFT JOIN (SELECT seat, json_agg(json_build_array(question_index, answer::json)) AS answers
                              FROM answers WHERE session_id = $1 GROUP BY seat) a USING (seat)
                   WHERE p.session_id = $1";
        let stored: Vec<Stored> = sqlx::query_as(sql).bind(self.session).fetch_all(&mut *db).await.unwrap();
        let mut unclaimed: HashMap<_, _> = stored.iter().map(|row| (row.id, row)).collect();
        let mut broken = Vec::new();
        for phone in &self.phones {
            let row = phone.claim.and_then(|claim| unclaimed.remove(&claim.participant_id));
            let of_rows = match row.filter(|row| row.name == phone.name) {
                Some(row) => check_rows(phone, row),
                None => vec!["an acknowledged join was lost".into()],
            };
            broken.extend(of_rows.into_iter().chain(check_views(phone)).map(|what| format!("{}: {what}", phone.name)));
        }
        broken.extend(unclaimed.values().map(|row| format!("{}: a join was counted twice", row.name)));
        broken.extend(self.check_steps(db).await);
        broken
    }

    async fn check_steps(&self, db: &mut PgConnection) -> Vec<String> {
        let sql = "SELECT question_index, step FROM asking_steps WHERE session_id = $1 ORDER BY step";
        let logged: Vec<(i32, String)> = sqlx::query_as(sql).bind(self.session).fetch_all(db).await.unwrap();
        let mut steps: BTreeMap<Index, Vec<String>> = (0..self.hosts.len()).map(|index| (index, Vec::new())).collect();
        logged.into_iter().for_each(|(index, step)| steps.entry(index as Index).or_default().push(step));
        let mut broken = Vec::new();
        for (index, steps) in steps {
            if steps != ["close", "launch", "reveal"] {
                broken.push(format!("question {index}: not one launch, close and reveal, but {steps:?}"));
            }
            if self.hosts.get(index).is_none_or(|wins| wins.launch > 1 || wins.close > 1) {
                broken.push(format!("question {index}: a step was acknowledged twice, or never asked for"));
            }
        }
        broken
    }
}

/// The mark that a phone has been promised for a question.
fn mark_due(phone: &Record, index: Index) -> Mark {
    match phone.answers.get(&index).filter(|sent| sent.acknowledged) {
        Some(sent) if sent.option == RIGHT => Mark::Right,
        Some(_) => Mark::Wrong,
        None => Mark::Blank,
    }
}

fn half_points_due(phone: &Record) -> i64 {
    2 * phone.answers.keys().filter(|&&index| mark_due(phone, index) == Mark::Right).count() as i64
}

fn check_rows(phone: &Record, row: &Stored) -> Vec<String> {
    let (mut broken, mut stored) = (Vec::new(), row.answers.0.clone());
    for (&index, sent) in phone.answers.iter().filter(|(_, sent)| sent.acknowledged) {
        match stored.iter().position(|kept| *kept == (index, json!({"choice": [sent.option]}))) {
            Some(at) => _ = stored.swap_remove(at),
            None => broken.push(format!("the acknowledged answer to {index} was lost")),
        }
        if sent.refused {
            broken.push(format!("the answer to {index} was both acknowledged and refused"));
        }
    }
    broken
        .extend(stored.iter().map(|(index, _)| format!("an answer to {index} was counted twice, or after a refusal")));
    if row.half_points != Some(half_points_due(phone)) {
        broken.push(format!("the stored score is {:?} half points, not {}", row.half_points, half_points_due(phone)));
    }
    broken
}

fn check_views(phone: &Record) -> Vec<String> {
    let mut broken = Vec::new();
    let place = |view: &PlayerView| (view.phase == Phase::Ended, view.index, view.phase == Phase::Reveal);
    for [before, after] in phone.views.array_windows() {
        if after.version < before.version {
            broken.push(format!("the version went back from {} to {}", before.version, after.version));
        }
        if place(after) < place(before) {
            broken.push(format!("the night went back to {:?} {:?}", after.phase, after.index));
        }
    }
    for view in phone.views.iter().filter(|view| view.phase == Phase::Reveal) {
        if view.you.mark != view.index.map(|index| mark_due(phone, index)) {
            broken.push(format!("the reveal of {:?} showed the mark {:?}", view.index, view.you.mark));
        }
    }
    let shown = phone.views.last().and_then(|view| view.you.standing).map_or(0, |(_, score)| score.halves());
    if shown != half_points_due(phone) {
        broken.push(format!("the score shown is {shown} half points, not {}", half_points_due(phone)));
    }
    let errors = phone.errors.iter().filter(|&&code| code != Code::Unavailable);
    broken.extend(errors.map(|code| format!("was told {code:?}, when the fault was ours")));
    broken
}
