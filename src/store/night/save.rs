//! Writes a burst's changes: one statement for each table that it touched, however many rows.
//!
//! The busiest unnest their arrays in the select list, because in `FROM` each would first be copied to a table.

use futures_util::future::join;
use sqlx::{PgConnection, Postgres, postgres::PgArguments, query::Query, types::Json};

use crate::{
    domain::{
        error::{Error, Result},
        ids::Seat,
        night::{Changes, Night},
    },
    store::tables,
};

pub async fn save(db: &mut PgConnection, night: &Night, changes: &Changes) -> Result<()> {
    if changes.progress {
        progress(night).execute(&mut *db).await?;
    }
    if !changes.new_tables.is_empty() {
        new_tables(night, changes).execute(&mut *db).await?;
    }
    for (table, code) in &changes.new_codes {
        tables::set_code(&mut *db, *table, code).await?;
    }
    if !changes.slots.is_empty() {
        questions(night, changes).execute(&mut *db).await?;
    }
    if !changes.askings.is_empty() {
        askings(night, changes).execute(&mut *db).await?;
    }
    if !changes.participants.is_empty() {
        participants(night, changes).execute(&mut *db).await?;
    }
    if !changes.seated.is_empty() {
        leaderboard_seats(night, changes).execute(&mut *db).await?;
    }
    if !changes.answers.is_empty() {
        // While PostgreSQL writes the last answers, they are scored.
        let score = async { changes.scores.then(|| night.standings()) };
        join(answers(night, changes)?.execute(&mut *db), score).await.0?;
    }
    if !changes.log.is_empty() {
        corrections(night, changes).execute(&mut *db).await?;
    }
    if changes.scores {
        leaderboard_scores(night).execute(&mut *db).await?;
    }
    Ok(())
}

/// The statements of joins, launches, answers and closes, for a night that has no rows.
pub fn busiest(empty: &Night) -> Result<[Statement; 6]> {
    let none = &Changes::default();
    Ok([
        progress(empty),
        askings(empty, none),
        participants(empty, none),
        leaderboard_seats(empty, none),
        answers(empty, none)?,
        leaderboard_scores(empty),
    ])
}

type Statement = Query<'static, Postgres, PgArguments>;

/// A statement whose first two parameters are the session's id and its new version.
fn statement(night: &Night, sql: &'static str) -> Statement {
    sqlx::query(sql).bind(night.id).bind(night.version)
}

/// `insert`, followed by `on_conflict` unless every row is new. A plain insert is half the work.
macro_rules! upsert {
    ($all_new:expr, $insert:literal, $on_conflict:literal) => {
        if $all_new { $insert } else { concat!($insert, " ", $on_conflict) }
    };
}

/// One column of `rows`, as an array to bind.
fn column<'row, Row, Value>(rows: &'row [Row], value: impl FnMut(&'row Row) -> Value) -> Vec<Value> {
    rows.iter().map(value).collect()
}

fn progress(night: &Night) -> Statement {
    let sql = "UPDATE sessions SET version = $2, status = $3, progress = $4, due_at = instant($5),
                   ended_at = CASE WHEN $3 = 'completed' THEN coalesce(ended_at, clock_timestamp()) END
               WHERE id = $1";
    let progress = night.progress();
    statement(night, sql).bind(progress.status().as_str()).bind(Json(progress)).bind(progress.due_at())
}

fn new_tables(night: &Night, changes: &Changes) -> Statement {
    let sql = "INSERT INTO venue_tables (made_for_session, position, venue_id, id, label, code)
               SELECT $1, $2, $3, * FROM unnest($4::uuid[], $5::text[], $6::text[])";
    let rows = &changes.new_tables;
    statement(night, sql)
        .bind(night.origin.venue_id)
        .bind(column(rows, |table| table.id.0))
        .bind(column(rows, |table| table.label.as_str()))
        .bind(column(rows, |table| table.code.as_str()))
}

fn questions(night: &Night, changes: &Changes) -> Statement {
    let sql = "INSERT INTO session_questions (session_id, version, question_index, round, question, shuffled, among)
               SELECT $1, $2, * FROM jsonb_to_recordset($3)
                   AS (index integer, round integer, question jsonb, shuffled text[], among integer[])";
    let rows = changes.slots.iter().map(|&index| {
        let slot = &night.slots()[index];
        serde_json::json!({
            "index": index, "round": slot.round, "question": slot.question, "shuffled": slot.shuffled, "among": slot.among,
        })
    });
    statement(night, sql).bind(Json(rows.collect::<Vec<_>>()))
}

fn askings(night: &Night, changes: &Changes) -> Statement {
    let sql =
        "INSERT INTO askings (session_id, version, question_index, attempt, on_sheet, opened_at, closed_at, revealed)
               SELECT $1, $2, index, attempt, on_sheet, instant(opened), instant(closed), revealed
               FROM unnest($3::int[], $4::int[], $5::bool[], $6::bigint[], $7::bigint[], $8::bool[])
                   AS new (index, attempt, on_sheet, opened, closed, revealed)
               ON CONFLICT (session_id, question_index, attempt) DO UPDATE
               SET version = $2, closed_at = excluded.closed_at, revealed = excluded.revealed";
    let rows =
        changes.askings.iter().filter_map(|&(index, attempt)| Some((index, night.slots()[index].asking(attempt)?)));
    let rows: Vec<_> = rows.collect();
    statement(night, sql)
        .bind(column(&rows, |&(index, _)| index as i32))
        .bind(column(&rows, |(_, asking)| asking.attempt as i32))
        .bind(column(&rows, |(_, asking)| asking.on_sheet))
        .bind(column(&rows, |(_, asking)| asking.opened_at))
        .bind(column(&rows, |(_, asking)| asking.closed_at))
        .bind(column(&rows, |(_, asking)| asking.revealed))
}

fn participants(night: &Night, changes: &Changes) -> Statement {
    let sql = upsert!(
        changes.participants.len() == changes.arrivals,
        "INSERT INTO table_participants
             (session_id, version, seat, id, table_id, name, name_key, join_key, removed, last_seen, extras)
         SELECT $1, $2, unnest($3::int[]), unnest($4::uuid[]), unnest($5::uuid[]), unnest($6::text[]),
                unnest($7::text[]), unnest($8::text[]), unnest($9::bool[]), instant(unnest($10::bigint[])),
                unnest($11::jsonb[])",
        "ON CONFLICT (session_id, seat) DO UPDATE
         SET version = $2, table_id = excluded.table_id, name = excluded.name, name_key = excluded.name_key,
             join_key = excluded.join_key, removed = excluded.removed, last_seen = excluded.last_seen,
             extras = excluded.extras, id = excluded.id"
    );
    let rows: Vec<_> = changes.participants.iter().map(|&seat| (seat, &night.roster().all()[seat])).collect();
    statement(night, sql)
        .bind(column(&rows, |&(seat, _)| seat as i32))
        .bind(column(&rows, |(_, row)| row.id.0))
        .bind(column(&rows, |(_, row)| row.table.id.0))
        .bind(column(&rows, |(_, row)| row.name.as_str()))
        .bind(column(&rows, |(_, row)| row.name.key()))
        .bind(column(&rows, |(_, row)| row.join_key.as_deref()))
        .bind(column(&rows, |(_, row)| row.removed))
        .bind(column(&rows, |(_, row)| row.last_seen))
        .bind(column(&rows, |(_, row)| Json(&row.extras)))
}

/// An arrival starts ranked count + 1.
fn leaderboard_seats(night: &Night, changes: &Changes) -> Statement {
    let sql = upsert!(
        changes.seated.len() == changes.arrivals,
        "INSERT INTO leaderboard_entries (session_id, half_points, seat, table_id, rank)
         SELECT $1, 0, unnest($2::int[]), unnest($3::uuid[]), unnest($4::int[])",
        "ON CONFLICT (session_id, seat) DO UPDATE SET table_id = excluded.table_id"
    );
    let roster = night.roster();
    let rows: Vec<Seat> = changes.seated.iter().copied().collect();
    let holds_table = |seat: Seat| night.plan.options.team_mode && !roster.all()[seat].removed;
    let gone = roster.all().len() - roster.playing_count();
    sqlx::query(sql)
        .bind(night.id)
        .bind(column(&rows, |&seat| seat as i32))
        .bind(column(&rows, |&seat| holds_table(seat).then_some(roster.all()[seat].table.id.0)))
        .bind(column(&rows, |&seat| (seat + 1).saturating_sub(gone) as i32))
}

/// The arrays are indexed by seat, which needs no join. A removed participant has rank 0.
fn leaderboard_scores(night: &Night) -> Statement {
    let sql = "UPDATE leaderboard_entries SET half_points = ($2::bigint[])[seat + 1], rank = ($3::int[])[seat + 1]
               WHERE session_id = $1 AND (half_points <> $2[seat + 1] OR rank <> $3[seat + 1])";
    let rows: Vec<_> = (0..night.roster().all().len()).map(|seat| night.standings().row(seat)).collect();
    sqlx::query(sql)
        .bind(night.id)
        .bind(column(&rows, |row| row.map_or(0, |row| row.score.halves())))
        .bind(column(&rows, |row| row.map_or(0, |row| row.rank as i32)))
}

fn answers(night: &Night, changes: &Changes) -> Result<Statement> {
    let rows = changes.answers.iter().filter_map(|&(index, attempt, seat)| {
        Some((index, attempt, seat, night.slots()[index].asking(attempt)?.answers.get(&seat)?))
    });
    let rows: Vec<_> = rows.collect();
    let sql = upsert!(
        rows.iter().all(|(.., given)| given.revision == 1),
        "INSERT INTO answers (session_id, version, question_index, attempt, seat, revision, elapsed_ms, answer)
         SELECT $1, $2, unnest($3::int[]), unnest($4::int[]), unnest($5::int[]), unnest($6::int[]), unnest($7::int[]),
                unnest($8::text[])",
        "ON CONFLICT (session_id, question_index, attempt, seat) DO UPDATE
         SET version = $2, revision = excluded.revision, answer = excluded.answer"
    );
    let encoded: Result<Vec<String>, _> = rows.iter().map(|(.., given)| serde_json::to_string(&given.answer)).collect();
    Ok(statement(night, sql)
        .bind(column(&rows, |&(index, ..)| index as i32))
        .bind(column(&rows, |&(_, attempt, ..)| attempt as i32))
        .bind(column(&rows, |&(_, _, seat, _)| seat as i32))
        .bind(column(&rows, |(.., given)| given.revision as i32))
        .bind(column(&rows, |(.., given)| given.elapsed as i32))
        .bind(encoded.map_err(|error| Error::from(sqlx::Error::Encode(error.into())))?))
}

fn corrections(night: &Night, changes: &Changes) -> Statement {
    let sql = "INSERT INTO corrections (session_id, version, position, id, correction, made_at, undone_at)
               SELECT $1, $2, position, id, correction, instant(made), instant(undone)
               FROM unnest($3::int[], $4::uuid[], $5::jsonb[], $6::bigint[], $7::bigint[])
                   AS new (position, id, correction, made, undone)
               ON CONFLICT (session_id, position) DO UPDATE SET version = $2, undone_at = excluded.undone_at";
    let rows: Vec<_> = changes.log.iter().map(|&position| (position, &night.log()[position])).collect();
    statement(night, sql)
        .bind(column(&rows, |&(position, _)| position as i32))
        .bind(column(&rows, |(_, entry)| entry.id.0))
        .bind(column(&rows, |(_, entry)| Json(&entry.correction)))
        .bind(column(&rows, |(_, entry)| entry.made_at))
        .bind(column(&rows, |(_, entry)| entry.undone_at))
}
