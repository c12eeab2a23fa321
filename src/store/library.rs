//! Searching a host's questions and rounds, and what a venue has heard of them.

use std::collections::{BTreeSet, HashMap, HashSet};

use sqlx::types::Json;

use super::Db;
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, MediaId, QuizId, VenueId},
        limits,
        quiz::Question,
        text,
    },
    views::quizzes::{LibraryQuestion, LibraryResults, LibraryRound, Revision},
};

/// Finds what holds every word of `query`, newest first, outside the quiz `except`.
/// With no `venue_id`, the warnings are for the venue that played last.
pub async fn search(
    db: &Db,
    host_id: HostId,
    query: &str,
    venue_id: Option<VenueId>,
    except: Option<QuizId>,
) -> Result<LibraryResults> {
    if query.chars().count() > limits::ANSWER_CHARS {
        return Err(Error::invalid(format!("A search is up to {} characters long.", limits::ANSWER_CHARS)));
    }
    let venues = venues(db, host_id).await?;
    if venue_id.is_some_and(|asked| venues.iter().all(|(id, _)| *id != asked)) {
        return Err(Code::NotFound.because("That venue does not exist."));
    }
    let venue_id = venue_id.or(venues.first().map(|(id, _)| *id));
    let pattern = |word: &str| format!("%{}%", word.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_"));
    let patterns = text::unaccented(query).split_whitespace().map(pattern).collect();
    let search = Search { db, host_id, patterns, venue_id, except };
    let (questions, rounds) = tokio::try_join!(search.questions(), search.rounds())?;
    Ok(LibraryResults { venues, venue_id, questions, rounds })
}

async fn venues(db: &Db, host_id: HostId) -> Result<Vec<(VenueId, String)>> {
    Ok(sqlx::query_as(
        "SELECT v.id, v.name FROM venues v JOIN venue_members m ON m.venue_id = v.id
         WHERE m.host_id = $1 AND m.role <> 'staff'
         ORDER BY (SELECT max(created_at) FROM sessions WHERE venue_id = v.id) DESC NULLS LAST, v.created_at DESC",
    )
    .bind(host_id)
    .fetch_all(db)
    .await?)
}

/// What makes two questions the same to a room: "Who sang this?" is new with another clip or another answer.
#[derive(PartialEq, Eq, Hash)]
struct Gist(String, Option<MediaId>, BTreeSet<String>);

impl Gist {
    fn of(question: &Question) -> Self {
        let answers = question.kind.answer_lines().iter().map(|line| text::answer_key(line)).collect();
        Self(text::fold(&question.prompt), question.media.as_ref().map(|media| media.id), answers)
    }
}

struct Search<'a> {
    db: &'a Db,
    host_id: HostId,
    patterns: Vec<String>,
    venue_id: Option<VenueId>,
    except: Option<QuizId>,
}

impl Search<'_> {
    async fn questions(&self) -> Result<Vec<LibraryQuestion>> {
        /// Rows read for each result, since a duplicated quiz repeats all of its questions.
        const COPIES: usize = 5;
        let mut rows: Vec<(Json<Question>, String, String)> = sqlx::query_as(
            "SELECT question, (SELECT title FROM quizzes WHERE id = quiz_id), round_title FROM library_questions
             WHERE host_id = $1 AND words LIKE ALL($2) AND quiz_id IS DISTINCT FROM $3
             ORDER BY arrival DESC LIMIT $4",
        )
        .bind(self.host_id)
        .bind(&self.patterns)
        .bind(self.except)
        .bind((limits::LIBRARY_RESULTS * COPIES) as i64)
        .fetch_all(self.db)
        .await?;
        let mut listed = HashSet::new();
        rows.retain(|(question, ..)| listed.len() < limits::LIBRARY_RESULTS && listed.insert(Gist::of(question)));
        let heard = self.heard(rows.iter().map(|(question, ..)| &question.0).collect()).await?;
        let found = |(Json(question), quiz_title, round_title)| LibraryQuestion {
            heard: heard.get(&Gist::of(&question)).cloned(),
            question,
            quiz_title,
            round_title,
        };
        Ok(rows.into_iter().map(found).collect())
    }

    async fn rounds(&self) -> Result<Vec<LibraryRound>> {
        #[derive(sqlx::FromRow)]
        struct Row {
            quiz_id: QuizId,
            revision: Revision,
            position: i32,
            quiz_title: String,
            title: String,
            questions: i32,
            first_questions: Vec<Json<Question>>,
        }
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT r.quiz_id, q.revision, r.position, q.title AS quiz_title, r.title, cardinality(r.digests) AS questions,
                    ARRAY(SELECT question FROM library_questions
                          WHERE quiz_id = r.quiz_id AND digest = ANY(r.digests[:$5])) AS first_questions
             FROM library_rounds r JOIN quizzes q ON q.id = r.quiz_id
             WHERE q.host_id = $1 AND r.words LIKE ALL($2) AND q.id IS DISTINCT FROM $3
             ORDER BY q.updated_at DESC, r.position LIMIT $4",
        )
        .bind(self.host_id)
        .bind(&self.patterns)
        .bind(self.except)
        .bind(limits::LIBRARY_RESULTS as i64)
        .bind(limits::LIBRARY_ROUND_QUESTIONS as i32)
        .fetch_all(self.db)
        .await?;
        let heard =
            self.heard(rows.iter().flat_map(|row| &row.first_questions).map(|question| &question.0).collect()).await?;
        let is_heard = |question: &&Json<Question>| !heard.is_empty() && heard.contains_key(&Gist::of(question));
        let found = |row: Row| LibraryRound {
            heard: row.first_questions.iter().filter(is_heard).count(),
            quiz_id: row.quiz_id,
            revision: row.revision,
            position: row.position as u16,
            quiz_title: row.quiz_title,
            title: row.title,
            questions: row.questions as usize,
        };
        Ok(rows.into_iter().map(found).collect())
    }

    /// The last day on which the venue was asked each of `questions`. One that was never launched does not count.
    async fn heard(&self, questions: Vec<&Question>) -> Result<HashMap<Gist, String>> {
        let asked: Vec<(Json<Question>, String)> = sqlx::query_as(
            "SELECT last.question::json, to_char(last.asked_at AT TIME ZONE v.time_zone, 'FMDD Mon YYYY')
             FROM venues v,
                  (SELECT DISTINCT question_key(value) AS key FROM jsonb_array_elements($2)) wanted,
                  -- A key at a time, or each row is checked against them all. Text groups far quicker than JSON.
                  LATERAL (SELECT q.question::text COLLATE \"C\" AS question, max(a.opened_at) AS asked_at
                           FROM session_questions q
                           JOIN askings a USING (session_id, question_index)
                           JOIN sessions s ON s.id = q.session_id
                           WHERE s.venue_id = v.id AND question_key(q.question) = wanted.key GROUP BY 1) last
             WHERE v.id = $1 ORDER BY last.asked_at",
        )
        .bind(self.venue_id)
        .bind(Json(questions))
        .fetch_all(self.db)
        .await?;
        Ok(asked.into_iter().map(|(question, day)| (Gist::of(&question), day)).collect())
    }
}
