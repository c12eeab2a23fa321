//! Quizzes in and out of files. Nothing here knows the database or HTTP.

mod cell_lists;
pub mod export;
pub mod heavy;
pub mod import;
pub mod media;
mod own_workbook;
pub mod qr;
pub mod results;
pub mod samples;
