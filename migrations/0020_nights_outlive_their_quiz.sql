-- A night keeps the id of a quiz that has gone, so that deleting the quiz rewrites and locks no night.
-- The locks are taken in the order that opening a night takes them.
LOCK TABLE sessions, quizzes;
ALTER TABLE sessions DROP CONSTRAINT sessions_quiz_id_fkey;
DROP INDEX sessions_quiz_id_idx;
