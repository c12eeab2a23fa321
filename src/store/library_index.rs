//! Keeps the library's rows in step with a quiz.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use sqlx::{PgConnection, types::Json};

use crate::domain::{
    error::Result,
    ids::{HostId, QuizId},
    quiz::{Question, Quiz, Round},
    text,
};

/// Writes only the questions that changed, so that an autosave of a large bank stays quick.
pub async fn update(db: &mut PgConnection, host_id: HostId, quiz_id: QuizId, quiz: &Quiz) -> Result<()> {
    let stored: Vec<i64> = sqlx::query_scalar("SELECT digest FROM library_questions WHERE quiz_id = $1")
        .bind(quiz_id)
        .fetch_all(&mut *db)
        .await?;
    let mut known: HashSet<i64> = stored.into_iter().collect();
    let mut gone = known.clone();
    let (mut questions, mut rounds) = (Vec::new(), Vec::new());
    for (position, round) in quiz.rounds.iter().enumerate() {
        let mut digests = Vec::new();
        for question in round.questions.iter().filter(|question| !question.is_blank()) {
            let digest = digest(round, question);
            digests.push(digest);
            gone.remove(&digest);
            if known.insert(digest) {
                questions.push(QuestionRow {
                    digest,
                    round_title: &round.title,
                    words: words(round, question),
                    question,
                });
            }
        }
        if !digests.is_empty() {
            let words = text::unaccented(&format!("{} {}", round.title, quiz.title));
            rounds.push(RoundRow { position, title: &round.title, words, digests });
        }
    }
    // The library lists the last to arrive first, and a quiz should read downwards there.
    questions.reverse();
    sqlx::query(
        "WITH old_questions AS (DELETE FROM library_questions WHERE quiz_id = $1 AND digest = ANY($3)),
              old_rounds AS (DELETE FROM library_rounds WHERE quiz_id = $1)
         INSERT INTO library_questions (quiz_id, host_id, digest, round_title, words, question)
         SELECT $1, $2, * FROM jsonb_to_recordset($4) AS new (digest bigint, round_title text, words text, question jsonb)",
    )
    .bind(quiz_id)
    .bind(host_id)
    .bind(Vec::from_iter(gone))
    .bind(Json(questions))
    .execute(&mut *db)
    .await?;
    sqlx::query(
        "INSERT INTO library_rounds (quiz_id, position, title, words, digests)
         SELECT $1, * FROM jsonb_to_recordset($2) AS new (position integer, title text, words text, digests bigint[])",
    )
    .bind(quiz_id)
    .bind(Json(rounds))
    .execute(db)
    .await?;
    Ok(())
}

#[derive(serde::Serialize)]
struct QuestionRow<'a> {
    digest: i64,
    round_title: &'a str,
    words: String,
    question: &'a Question,
}

#[derive(serde::Serialize)]
struct RoundRow<'a> {
    position: usize,
    title: &'a str,
    words: String,
    digests: Vec<i64>,
}

/// Need not last between releases: a digest that changes only has its row written again.
fn digest(round: &Round, question: &Question) -> i64 {
    let mut hasher = DefaultHasher::new();
    (&round.title, question).hash(&mut hasher);
    hasher.finish().cast_signed()
}

fn words(round: &Round, question: &Question) -> String {
    let answers = question.kind.answer_lines();
    let written = [&question.prompt, &round.title].into_iter().chain(&answers).chain(question.kind.options());
    text::unaccented(&written.map(String::as_str).collect::<Vec<_>>().join(" "))
}
