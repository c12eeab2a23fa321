//! Calls about a host's quizzes and their library.

use leptos::{prelude::*, server_fn::codec::Json};

#[cfg(feature = "ssr")]
use {
    super::{caller::host, context::app},
    crate::{
        domain::quiz_check,
        store::{library, media, quizzes},
    },
};

use crate::{
    domain::{
        error::Error,
        ids::{QuizId, VenueId},
        quiz::{Quiz, Round},
    },
    views::quizzes::{CreatedQuiz, LibraryResults, OpenedQuiz, QuizSummary, Revision, Saved},
};

/// Refuses a quiz that could not be played, naming the problem, unless it is sent as a `draft`.
#[server(prefix = "/api/host", endpoint = "create_quiz", input = Json)]
pub async fn create_quiz(quiz: Quiz, #[server(default)] draft: bool) -> Result<CreatedQuiz, Error> {
    let (db, host_id) = (app().db.clone(), host().await?.id());
    if !draft {
        quiz_check::require_sound_without(&quiz, &media::missing(&db, host_id, &quiz).await?)?;
    }
    Ok(CreatedQuiz { quiz_id: quizzes::create(&db, host_id, &quiz).await? })
}

#[server(prefix = "/api/host", endpoint = "list_quizzes", input = Json)]
pub async fn list_quizzes() -> Result<Vec<QuizSummary>, Error> {
    quizzes::list(&app().db, host().await?.id()).await
}

#[server(prefix = "/api/host", endpoint = "load_quiz", input = Json)]
pub async fn load_quiz(quiz_id: QuizId) -> Result<OpenedQuiz, Error> {
    let (db, host_id) = (app().db.clone(), host().await?.id());
    let stored = quizzes::load(&db, host_id, quiz_id).await?;
    let missing_media = media::missing(&db, host_id, &stored.quiz).await?;
    Ok(OpenedQuiz { quiz: stored.quiz, saved: Saved { revision: stored.revision, missing_media } })
}

/// Keeps an unfinished draft too. `revision` is the one that this replaces.
#[server(prefix = "/api/host", endpoint = "save_quiz", input = Json)]
pub async fn save_quiz(quiz_id: QuizId, revision: Revision, quiz: Quiz) -> Result<Saved, Error> {
    quizzes::save(&app().db, host().await?.id(), quiz_id, revision, &quiz).await
}

#[server(prefix = "/api/host", endpoint = "delete_quiz", input = Json)]
pub async fn delete_quiz(quiz_id: QuizId) -> Result<(), Error> {
    quizzes::delete(&app().db, host().await?.id(), quiz_id).await
}

/// `answer`, one that the part already accepts, picks among questions that have the same prompt.
#[server(prefix = "/api/host", endpoint = "accept_spelling", input = Json)]
pub async fn accept_spelling(
    quiz_id: QuizId,
    prompt: String,
    #[server(default)] part: usize,
    spelling: String,
    answer: Option<String>,
) -> Result<(), Error> {
    quizzes::accept_spelling(&app().db, host().await?.id(), quiz_id, &prompt, part, &spelling, answer.as_deref()).await
}

#[server(prefix = "/api/host", endpoint = "search_library", input = Json)]
pub async fn search_library(
    query: String,
    venue_id: Option<VenueId>,
    except_quiz_id: Option<QuizId>,
) -> Result<LibraryResults, Error> {
    library::search(&app().db, host().await?.id(), &query, venue_id, except_quiz_id).await
}

#[server(prefix = "/api/host", endpoint = "library_round", input = Json)]
pub async fn library_round(quiz_id: QuizId, revision: Revision, position: u16) -> Result<Round, Error> {
    quizzes::round(&app().db, host().await?.id(), quiz_id, revision, position.into()).await
}
