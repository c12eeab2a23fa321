//! A quiz coming in from a file, or going out to an archive, with its media.

use std::collections::HashMap;

use super::{Db, media, quizzes};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, QuizId},
        limits,
        quiz::Quiz,
        quiz_check,
    },
    formats::{export::MediaFile, import::Import},
};

/// Leaves out the media that neither the file nor the host has. Stores nothing.
pub async fn settle_media(db: &Db, host_id: HostId, import: &mut Import) -> Result<()> {
    import.drop_media(&media::missing(db, host_id, &import.quiz).await?);
    Ok(())
}

/// Stores an import whose media is settled.
pub async fn accept(db: &Db, host_id: HostId, mut import: Import) -> Result<QuizId> {
    quiz_check::require_sound(&import.quiz)?;
    let mut stored = HashMap::new();
    for id in import.quiz.media_ids() {
        if let Some(file) = import.media.remove(&id) {
            let named = |error: Error| error.code.because(format!("The archive's file {id}: {error}"));
            stored.insert(id, media::add(db, host_id, file).await.map_err(named)?);
        }
    }
    import.rename_media(&stored);
    quizzes::create(db, host_id, &import.quiz).await
}

/// The quiz's media, unless there is too much for the archive to be imported again.
pub async fn media_files(db: &Db, host_id: HostId, quiz: &Quiz) -> Result<Vec<MediaFile>> {
    let most = limits::IMPORT_FILE_BYTES - limits::IMPORT_TEXT_BYTES;
    let (mut files, mut total) = (Vec::new(), 0);
    for &id in quiz.media_ids().difference(&media::missing(db, host_id, quiz).await?) {
        let file = media::read(db, host_id, id).await?;
        total += file.bytes.len();
        if total > most {
            let most = most / limits::MEGABYTE;
            return Err(
                Code::TooLarge.because(format!("An archive holds up to {most} MB of media. Split the quiz in two."))
            );
        }
        files.push(file);
    }
    Ok(files)
}
