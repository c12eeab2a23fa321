//! The one integration-test binary: the public interface, on real PostgreSQL.

pub mod fixture;

mod cluster;
mod faults;
mod formats;
mod http;
mod library;
mod media;
mod quiz_files;
mod quizzes;
