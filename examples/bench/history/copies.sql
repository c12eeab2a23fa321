-- Copies the one night that has been played until there are 5,000, spread over ten years. Each asks the library's
-- next questions. Twelve teams are regulars, who slowly change, and the rest come once.
CREATE TEMPORARY TABLE copies AS SELECT n, gen_random_uuid() AS night FROM generate_series(1, 4999) n;
CREATE TEMPORARY TABLE played AS SELECT * FROM sessions;

INSERT INTO sessions
SELECT copy.* FROM copies, played, jsonb_populate_record(played, jsonb_build_object(
    'id', night, 'walk_in_code', night,
    'created_at', now() - n * interval '17.5 hours', 'ended_at', now() - n * interval '17.5 hours' + '2 hours')) copy
ORDER BY n DESC;

INSERT INTO session_questions
SELECT night, question_index, round,
       jsonb_set(question, '{prompt}',
                 to_jsonb(regexp_replace(question ->> 'prompt', '\d+', ((n * 60 + question_index) % 50000)::text))),
       shuffled, among, version
FROM copies, session_questions ORDER BY n DESC;

INSERT INTO askings
SELECT night, question_index, attempt, on_sheet, opened_at, closed_at, revealed, version FROM copies, askings ORDER BY n DESC;

INSERT INTO table_participants
SELECT gen_random_uuid(), night, seat, table_id, called, lower(called), NULL, removed, last_seen, extras, version
FROM copies, table_participants,
     LATERAL (SELECT CASE WHEN seat < 12 THEN 'Team ' || seat + n / 50 ELSE format('Visitors %s %s', n, seat) END) t (called)
ORDER BY n DESC;

INSERT INTO leaderboard_entries SELECT night, seat, table_id, half_points, rank FROM copies, leaderboard_entries ORDER BY n DESC;

INSERT INTO check_ins
SELECT session_id, p.id, created_at::date, 2 + seat % 5, 200 * (2 + seat % 5)
FROM table_participants p JOIN sessions s ON s.id = session_id;

INSERT INTO answers
SELECT night, question_index, attempt, seat, revision, elapsed_ms, version, answer
FROM (SELECT * FROM copies ORDER BY night) copies, LATERAL (SELECT * FROM answers OFFSET 0) answers;

-- As ending a night does, which caches its lineup.
UPDATE sessions SET version = version;
