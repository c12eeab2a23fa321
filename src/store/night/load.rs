//! Reads the rows of a session that are newer than a node's copy.

use std::collections::BTreeMap;

use sqlx::{FromRow, PgConnection, postgres::PgRow, types::Json};

use crate::domain::{
    error::{Error, Result},
    ids::{Millis, ParticipantId, QuizId, RequestId, SessionId, TableId, VenueId},
    names::Name,
    night::{Asking, Correction, Entry, Extras, Given, Night, Origin, Participant, Plan, Progress, Slot, Table},
    quiz::Question,
};

/// Brings `known` to `version`. The caller holds the session's lock or one snapshot.
pub async fn catch_up(db: &mut PgConnection, id: SessionId, known: Option<Night>, version: i64) -> Result<Night> {
    // A copy that is ahead comes from a database that has since been restored.
    let mut night = match known.filter(|night| night.version <= version) {
        Some(night) if night.version == version => return Ok(night),
        Some(mut night) => {
            let read = sqlx::query_as("SELECT progress, erased_version FROM sessions WHERE id = $1").bind(id);
            let (Json(progress), erased_version): (_, i64) = read.fetch_one(&mut *db).await?;
            night.put_progress(progress);
            // Deleted rows leave nothing to catch up with.
            if night.version < erased_version { session(db, id).await? } else { night }
        }
        None => session(db, id).await?,
    };
    questions(db, &mut night).await?;
    participants(db, &mut night).await?;
    corrections(db, &mut night).await?;
    answers(db, &mut night).await?;
    night.version = version;
    Ok(night)
}

/// Runs a query whose parameters are the session's id and the version that `night` already has.
async fn newer<Row>(db: &mut PgConnection, night: &Night, sql: &'static str) -> Result<Vec<Row>>
where
    Row: for<'row> FromRow<'row, PgRow> + Send + Unpin,
{
    Ok(sqlx::query_as(sql).bind(night.id).bind(night.version).fetch_all(db).await?)
}

async fn session(db: &mut PgConnection, id: SessionId) -> Result<Night> {
    type Row = (Json<Plan>, Json<Progress>, VenueId, String, String, String, Option<QuizId>, Millis);
    let sql = "SELECT s.plan, s.progress, v.id, v.name, v.screen_key, s.walk_in_code, q.id, millis(s.created_at)
               FROM sessions s JOIN venues v ON v.id = s.venue_id LEFT JOIN quizzes q ON q.id = s.quiz_id WHERE s.id = $1";
    let (Json(plan), Json(progress), venue_id, venue_name, screen_key, walk_in_code, quiz_id, opened_at): Row =
        sqlx::query_as(sql).bind(id).fetch_one(db).await?;
    Ok(Night::new(id, Origin { venue_id, venue_name, screen_key, walk_in_code, quiz_id, opened_at }, plan, progress))
}

async fn questions(db: &mut PgConnection, night: &mut Night) -> Result<()> {
    type SlotRow = (Option<i32>, Json<Question>, Vec<String>, Vec<i32>);
    let sql = "SELECT round, question, shuffled, among FROM session_questions
               WHERE session_id = $1 AND version > $2 ORDER BY question_index";
    for (round, Json(question), shuffled, among) in newer::<SlotRow>(db, night, sql).await? {
        let among = among.into_iter().map(|seat| seat as usize).collect();
        night.put_slot(Slot::new(round.map(|round| round as usize), question, shuffled, among));
    }
    type AskingRow = (i32, i32, bool, Millis, Option<Millis>, bool);
    let sql = "SELECT question_index, attempt, on_sheet, millis(opened_at), millis(closed_at), revealed FROM askings
               WHERE session_id = $1 AND version > $2 ORDER BY question_index, attempt";
    for (index, attempt, on_sheet, opened_at, closed_at, revealed) in newer::<AskingRow>(db, night, sql).await? {
        let asking =
            Asking { attempt: attempt as u32, on_sheet, opened_at, closed_at, revealed, answers: BTreeMap::new() };
        night.put_asking(index as usize, asking);
    }
    Ok(())
}

/// This is also the read that finds everyone a join could clash with: the rest are already known.
async fn participants(db: &mut PgConnection, night: &mut Night) -> Result<()> {
    type Row = (i32, ParticipantId, TableId, String, String, String, Option<String>, bool, Millis, Json<Extras>);
    let sql = "SELECT p.seat, p.id, t.id, t.label, t.code, p.name, p.join_key, p.removed, millis(p.last_seen), p.extras
               FROM table_participants p, LATERAL (SELECT * FROM venue_tables WHERE id = p.table_id LIMIT 1) t
               WHERE p.session_id = $1 AND p.version > $2 ORDER BY p.seat";
    for (seat, id, table_id, label, code, name, join_key, removed, last_seen, Json(extras)) in
        newer::<Row>(db, night, sql).await?
    {
        // With one missing, every later team would get its neighbour's answers.
        if seat as usize > night.roster().all().len() {
            return Err(sqlx::Error::Decode(format!("the seat before {seat} has no participant").into()).into());
        }
        let (table, name) = (Table { id: table_id, label, code }, Name::from_stored(name));
        night.put_participant(seat as usize, Participant { id, table, name, join_key, removed, last_seen, extras });
    }
    Ok(())
}

async fn corrections(db: &mut PgConnection, night: &mut Night) -> Result<()> {
    type Row = (i32, RequestId, Json<Correction>, Millis, Option<Millis>);
    let sql = "SELECT position, id, correction, millis(made_at), millis(undone_at) FROM corrections
               WHERE session_id = $1 AND version > $2 ORDER BY position";
    for (position, id, Json(correction), made_at, undone_at) in newer::<Row>(db, night, sql).await? {
        night.put_entry(position as usize, Entry { id, correction, made_at, undone_at });
    }
    Ok(())
}

async fn answers(db: &mut PgConnection, night: &mut Night) -> Result<()> {
    // An asking takes answers until it is revealed, which rewrites it. So older revealed ones have nothing new.
    let sql = "SELECT a.question_index, a.attempt, a.seat, a.revision, a.elapsed_ms, a.answer
               FROM askings k JOIN answers a USING (session_id, question_index, attempt)
               WHERE k.session_id = $1 AND (NOT k.revealed OR k.version > $2) AND a.version > $2";
    for (index, attempt, seat, revision, elapsed, answer) in
        newer::<(i32, i32, i32, i32, i32, String)>(db, night, sql).await?
    {
        let answer = serde_json::from_str(&answer).map_err(|error| Error::from(sqlx::Error::Decode(error.into())))?;
        let given = Given { answer, revision: revision as u32, elapsed: elapsed.into() };
        night.put_answer(index as usize, attempt as u32, seat as usize, given);
    }
    Ok(())
}
