//! Every limit, with its unit and its reason.

use super::ids::Millis;

pub const MEGABYTE: usize = 1_024 * 1_024;
/// The longest that browsers keep a cookie.
const LONGEST_COOKIE_DAYS: u16 = 400;

// Text

/// Fits a leaderboard row on the screen, and most puns.
pub const NAME_CHARS: usize = 40;
/// Titles of quizzes, rounds and venues, and table labels: one line on the screen.
pub const TITLE_CHARS: usize = 120;
/// A long riddle. The screen shrinks its type to fit.
pub const PROMPT_CHARS: usize = 1_000;
/// An option, an accepted answer or a player's typed answer: a sentence.
pub const ANSWER_CHARS: usize = 300;
/// Host notes and the fact at a reveal: a paragraph.
pub const NOTE_CHARS: usize = 2_000;
/// A message to the room, or the reason for a correction: readable at a glance.
pub const MESSAGE_CHARS: usize = 200;
/// Room for a UUID or any other random key.
pub const JOIN_KEY_BYTES: usize = 128;
/// What a mark names a group of answers by: about the longest order written out, in any script.
pub const GROUP_KEY_BYTES: usize = OPTIONS * 4 * ANSWER_CHARS;

// Accounts

/// With throttled guessing, enough to keep a stranger out.
pub const MIN_PASSWORD_CHARS: usize = 8;
/// Any passphrase or password manager's output.
pub const MAX_PASSWORD_CHARS: usize = 256;
/// One that `reset-password` makes: about 78 bits, and still short enough to read out.
pub const RESET_PASSWORD_CHARS: usize = 16;
/// A token or a link's secret: about 157 bits, which no throttle is needed to guard.
pub const TOKEN_CHARS: usize = 32;
/// Passwords hashed at once. Each takes a core and 19 MiB, which a running night needs more.
pub const CONCURRENT_PASSWORD_HASHES: usize = 1;
/// Wrong passwords at once for one name from one address or browser: a bad day's typing.
pub const SOURCE_GUESSES: u32 = 8;
/// One more guess is allowed this often, so it is also the longest wait after an attack stops.
pub const SOURCE_GUESS_SECONDS: u32 = 15;
/// Wrong passwords at once for one name from all unknown browsers: far more than one address can spend.
pub const NAME_GUESSES: u32 = 60;
/// One more is allowed this often. It takes several addresses to keep up with that.
pub const NAME_GUESS_SECONDS: u32 = 3;
/// A sign-in outlasts the gap between monthly quizzes.
pub const SIGN_IN_DAYS: u16 = 90;
/// How long a browser is known to have signed in before.
pub const KNOWN_DEVICE_DAYS: u16 = LONGEST_COOKIE_DAYS;
/// How soon an open console stops being sent answers after its host loses their role or is signed out.
pub const HOST_RECHECK_MS: u64 = 2_000;

// Venues

/// About 39 bits, so that a guess at a full hall's codes fails a hundred million times for each hit.
pub const TABLE_CODE_CHARS: usize = 8;
/// About 59 bits, and still short enough to type with a TV's remote.
pub const SCREEN_KEY_CHARS: usize = 12;
/// A conference hall.
pub const VENUE_TABLES: usize = 5_000;
/// The longest name that Wi-Fi allows.
pub const WIFI_NAME_CHARS: usize = 32;
/// The longest that WPA allows.
pub const WIFI_PASSWORD_CHARS: usize = 63;
/// The house rules or a slide's words: what can still be read from across a room.
pub const NOTICE_CHARS: usize = 400;
/// The lines of either, for the same reason.
pub const NOTICE_LINES: usize = 8;
/// All are seen in under three minutes of a break.
pub const VENUE_SLIDES: usize = 20;
/// The form that carries a logo or a slide's picture: a photograph straight from a phone.
pub const VENUE_PICTURE_BYTES: usize = 25 * MEGABYTE;
/// The longer side of a logo: sharp on the screen, and light enough for every phone's first page.
pub const LOGO_PIXELS: u32 = 400;
/// An invitation lasts from one quiz night to the next.
pub const INVITATION_DAYS: i32 = 7;
/// Unused invitations at one venue: a whole bar's staff at once.
pub const OPEN_INVITATIONS: i64 = 50;
/// Tables on one page of the console, and cards in one print job.
pub const TABLES_PER_PAGE: usize = 100;
/// A passed scan test holds for the evening; next week's Wi-Fi may differ.
pub const SCAN_TEST_HOURS: i32 = 8;
/// How often the console asks whether a phone has passed the scan test.
pub const SCAN_TEST_POLL_MS: u64 = 1_500;

// Quizzes

/// A whole question bank; a night has about sixty.
pub const QUIZ_QUESTIONS: usize = 20_000;
/// A bank sorted into many categories.
pub const QUIZ_ROUNDS: usize = 2_000;
/// Options, items, pairs or parts: what a phone shows without losing the question.
pub const OPTIONS: usize = 12;
/// Spellings accepted for one answer.
pub const ACCEPTED_ANSWERS: usize = 100;
/// Shorter than anyone can read in, but scripts and rehearsals want it.
pub const MIN_QUESTION_SECONDS: u32 = 1;
/// The longest window that other tools export.
pub const MAX_QUESTION_SECONDS: u32 = 240;
/// Far above game-show scoring, and far below where totals lose exactness in JSON.
pub const POINTS: i64 = 1_000_000;
/// The longest interval or pens-down countdown.
pub const BREAK_MINUTES: u32 = 120;

// The builder

/// A long evening's editing.
pub const UNDO_STEPS: usize = 500;
/// The pause in typing after which the builder saves.
pub const AUTOSAVE_MS: u64 = 400;
/// The preview is redrawn at most this often, so that fitting its type never holds up typing.
pub const PREVIEW_MS: u64 = 200;
/// How soon a save that met a fault is sent again.
pub const SAVE_RETRY_MS: u64 = 3_000;
/// Problems listed at once by the check before play; more appear as those are mended.
pub const LISTED_PROBLEMS: usize = 100;
/// Results of one library search: more than this calls for another word.
pub const LIBRARY_RESULTS: usize = 40;
/// How far into a round the library looks for questions that a venue has heard. Only a bank's rounds are longer.
pub const LIBRARY_ROUND_QUESTIONS: usize = 50;

// Media

/// A whole song, or a few minutes of video. An upload is held in memory while it is prepared.
pub const MEDIA_BYTES: usize = 100 * MEGABYTE;
/// More than a phone's camera takes by default, and about 300 MB once decoded.
pub const PICTURE_MEGAPIXELS: u64 = 70;
/// The longest side of a picture on the big screen: the width of a full-HD television.
pub const SCREEN_PICTURE_PIXELS: u32 = 1_920;
/// The longest side on a phone: sharp at arm's length, and light enough for a room to fetch at once.
pub const PHONE_PICTURE_PIXELS: u32 = 800;
/// Files being stored at once: each keeps a database connection for as long as the disk takes.
pub const MEDIA_WRITES_AT_ONCE: usize = 1;
/// Database connections that serving media may use, so that a room fetching a picture leaves the rest for its answers.
pub const MEDIA_READS_AT_ONCE: usize = 3;
/// Read from the database at a time while a file is sent.
pub const MEDIA_CHUNK_BYTES: usize = MEGABYTE / 2;
/// Media that nothing refers to is kept this long, for an undo in a builder left open.
pub const UNUSED_MEDIA_DAYS: i32 = 7;
/// How often each node looks for such media.
pub const MEDIA_TIDY_MS: u64 = 6 * 60 * 60 * 1_000;

// Sessions

/// Twice the largest room that is benchmarked.
pub const SESSION_PARTICIPANTS: usize = 10_000;
/// A session is held in memory while it is played; this is ten long nights.
pub const SESSION_QUESTIONS: usize = 1_000;
/// Those, and as many tie-breaks again.
pub const SESSION_SLOTS: usize = 2 * SESSION_QUESTIONS;
/// Marks and corrections in one session: a hundred for each question of a long night, and then some.
pub const SESSION_CORRECTIONS: usize = 50_000;

// Time

/// Covers the last tap's journey from the phone.
pub const ANSWER_GRACE_MS: Millis = 500;
/// How long auto-advance leaves a reveal, a title card or the standings up.
pub const AUTO_ADVANCE_MS: Millis = 5_000;
/// How long auto-advance leaves for staking points on a wager.
pub const AUTO_STAKES_MS: Millis = 20_000;
/// How long a locked-out player has to come back, once the host has let them in.
pub const READMIT_MS: Millis = 5 * 60 * 1_000;
/// An automatic step this late means an outage, so auto-advance holds for the host. Longer than one sweep.
pub const OUTAGE_MS: Millis = 2_000;
/// How often each node stamps the shared pulse. A stamp that is `OUTAGE_MS` late means an outage too.
pub const PULSE_MS: Millis = 1_000;
/// Outages that take this much of a question's window leave too little to read and think in, so a rerun is offered.
pub const OUTAGE_WINDOW_PERCENT: Millis = 25;
/// How long an outage is remembered: longer than any question, so that several in one window add up.
pub const OUTAGE_KEPT_MS: Millis = 15 * 60 * 1_000;
/// Unseen for this long, a participant who also skipped the last question is not waited for.
pub const AWAY_MS: Millis = 60_000;
/// How often last-seen is stored: coarse, but twice within `AWAY_MS`.
pub const PRESENCE_MS: Millis = 25_000;
/// A session with players that has been idle this long is ended, so that it cannot spoil next week.
pub const IDLE_SESSION_MS: Millis = 12 * 60 * 60 * 1_000;
/// The venue's day turns at this local hour, so that a late night stays one day.
pub const DAY_TURNS_AT_HOUR: i8 = 5;

// The live service

/// How often each node looks for overdue steps and for changes made elsewhere.
pub const SWEEP_MS: u64 = 1_000;
/// The longest wait for a session's lock, so that a frozen node cannot stop a room.
pub const LOCK_TIMEOUT_MS: u64 = 4_000;
/// A frozen node loses its locks after this long, which is before those waiting for them give up.
pub const IDLE_TRANSACTION_MS: u64 = 3_000;
/// Requests in one transaction: a whole large room.
pub const BURST_REQUESTS: usize = 5_000;
/// Join and answer counts reach the screen and console at most this often.
pub const COUNT_COALESCE_MS: u64 = 100;
/// Other nodes are told of commits at most this often.
pub const HINT_COALESCE_MS: u64 = 10;
/// Answers that one socket may have waiting: a few of a sheet's at once. It is not read from until they are done.
pub const SOCKET_ANSWERS_IN_FLIGHT: usize = 16;
/// How long an acknowledgement waits to share a packet with a reveal that is about to come. Nobody can see so little.
pub const ACK_HOLD_MS: u64 = 40;
/// How long a reveal gives way to other rooms that are queueing to commit. Less than a host's breath.
pub const REVEAL_HOLD_MS: u64 = 250;
/// The reveal is about to come if this many more bursts like the next would bring in every answer.
pub const BURSTS_TO_REVEAL: usize = 32;
/// A session that nobody is watching leaves memory after this long.
pub const ROOM_LINGER_MS: u64 = 60_000;
/// Transitions allowed at once in one session: a script playing a long quiz flat out.
pub const TRANSITION_BURST: u32 = 300;
/// Transitions a second after that. A loop is stopped; a host never is.
pub const TRANSITIONS_PER_SECOND: u32 = 10;
/// A frame from a client holds one answer.
pub const SOCKET_FRAME_BYTES: usize = 16 * 1_024;
/// Most frames are under 100 bytes, and every socket has one of these.
pub const SOCKET_READ_BUFFER_BYTES: usize = 512;
/// The server pings a socket this often, and drops one that has been silent for three pings.
pub const SOCKET_PING_MS: u64 = 20_000;
/// How long a long poll waits for news: under the idle limit of common proxies.
pub const LONG_POLL_MS: u64 = 20_000;

// Phones

/// Leaders shown on a phone beside its own row.
pub const PHONE_TOP_ROWS: usize = 3;
/// The same under a question's verdict and answer, which every phone is sent after every question.
pub const PHONE_TOP_ROWS_AT_REVEAL: usize = 1;
/// How long a phone is remembered by its cookie: the night, and the morning after.
pub const PLAYER_COOKIE_MS: u64 = 24 * 60 * 60 * 1_000;
/// How long after its last step a finished night still shows its result to a phone that loads the page.
pub const RESULT_SHOWN_MS: Millis = 6 * 60 * 60 * 1_000;

// The big screen

/// Teams named on the big screen; more cannot be read from across a room.
pub const SCREEN_ROWS: usize = 100;
/// Characters of names in the screen's lobby: eighty ordinary ones. Earlier arrivals are only counted.
pub const SCREEN_LOBBY_CHARS: usize = 1_200;
/// Characters of names under a title card or a tie-break: twenty-five ordinary ones.
pub const SCREEN_STRIP_CHARS: usize = 400;
/// Leaders beside a reveal: enough for a race, while leaving the answer most of the screen.
pub const SCREEN_LEADERS: usize = 5;
/// Rounds that get a column each in the screen's final table. A longer quiz shows totals only.
pub const SCREEN_ROUND_COLUMNS: usize = 10;
/// Files that the screen fetches ahead: a whole picture round and its reveals.
pub const SCREEN_PRELOADS: usize = 40;
/// How long the screen shows each page of a table or a handout that needs several.
pub const SCREEN_PAGE_MS: u64 = 8_000;
/// How often a screen's feed looks for a newer session at its venue.
pub const SCREEN_FOLLOW_MS: u64 = 1_000;
/// How often the screen asks for the address in its QR code, since a laptop can change networks.
pub const SCREEN_ADDRESS_MS: u64 = 10_000;
/// A countdown changes colour for the last of its time: long enough to tap an answer.
pub const CLOCK_URGENT_MS: Millis = 5_000;
/// A screen reader is told that time is running out this early, since the words take a moment to say.
pub const CLOCK_WARNING_MS: Millis = 10_000;
/// A screen that hears of a clip later than this joins it part-way, as after a reload.
pub const CLIP_LATE_MS: Millis = 2_000;
/// An effect that the browser held up for longer no longer goes with what is on the screen.
pub const SOUND_LATE_MS: Millis = 400;
/// A room that joins all at once gets a few chimes, not sixty.
pub const ARRIVAL_SOUND_GAP_MS: Millis = 700;
/// Places announced one at a time at the finish; those below come all at once.
pub const FINALE_PLACES: usize = 10;

// The console

/// Teams in the console's live list. The results page has them all.
pub const CONSOLE_ROWS: usize = 500;
/// Rows that a long list gains or changes in a frame: few enough to draw between two keys.
pub const LIST_ROWS_A_FRAME: usize = 10;
/// Rows on a page of a long list: all of most pubs' teams. The browser does some work for each in every frame.
pub const LIST_ROWS: usize = 60;
/// Shared places offered for a tie-break: all that could win a prize.
pub const CONSOLE_TIES: usize = 10;
/// The console brings up a tie for these places. One further down is usually left to stand.
pub const PRIZE_PLACES: u32 = 3;
/// Teams or answers named before "and 4 more".
pub const NAMES_IN_BRIEF: usize = 3;
/// Different answers on a page of marking: all of most pubs', and few enough to draw between two keys.
pub const MARKING_ROWS: usize = 30;
/// Corrections on a page of the log: a few rounds' marking.
pub const LOG_ROWS: usize = 200;
/// Past nights on a page: half a year of a weekly quiz.
pub const NIGHTS_PER_PAGE: usize = 25;
/// The next-step button ignores presses for this long after its meaning changes: longer than a double click.
pub const NEXT_STEP_GUARD_MS: u64 = 500;
/// The least time between the console's fetches of the same thing, and between its tries at a mark.
pub const CONSOLE_REFETCH_MS: u64 = 250;
/// How long the console says that a call worked: time to read it and reach Undo.
pub const TOAST_MS: u64 = 8_000;

// The server

/// A call's JSON or a form: a whole answer sheet or a batch of marks, many times over.
pub const CALL_BODY_BYTES: usize = 256 * 1_024;
/// A call that carries a whole quiz: the largest question bank, with notes.
pub const QUIZ_BODY_BYTES: usize = 32 * MEGABYTE;
/// Connections waiting to be accepted: the largest room scanning at once. The kernel may allow fewer.
pub const LISTEN_BACKLOG: u32 = 16_384;
/// New connections whose first request can be under way at once: a whole pub's.
pub const NEWCOMERS: usize = 64;
/// In a larger crowd, one in this many can. More would take more memory, and fewer more transactions.
pub const NEWCOMER_FRACTION: usize = 6;
/// How long one of them keeps the next waiting. A slow one carries on without its turn.
pub const NEWCOMER_TURN_MS: u64 = 40;
/// Then one starts without a turn, so that a crowd cannot hold up another room, or an answer beyond its grace.
pub const NEWCOMER_WAIT_MS: u64 = 300;
/// Open files asked of the system: a socket for each phone in many full rooms.
pub const OPEN_FILES: u64 = 1_048_576;
/// Work under way gets this long to finish when the server stops: beyond a lock's timeout, and within the ten seconds
/// that container runtimes allow.
pub const DRAIN_MS: u64 = 8_000;
/// How long a socket that has been sent away may take to hang up: a round trip on bad Wi-Fi.
pub const GOODBYE_MS: u64 = 2_000;
/// Once that work is done, the time for the last replies to be written.
pub const SHUTDOWN_GRACE_MS: u64 = 500;
/// How soon a page that met a fault loads itself again.
pub const FAULT_REFRESH_SECONDS: u32 = 2;

// The database

/// For pages and calls. With `ROOM_CONNECTIONS`, four nodes fit PostgreSQL's default 100.
pub const DATABASE_CONNECTIONS: u32 = 8;
/// Kept for sessions in play. Each uses one at a time, so about this many rooms commit at once.
pub const ROOM_CONNECTIONS: u32 = 12;
/// Of those, how many are always open: one each for codes, a burst, the sweep and the pulse.
pub const ROOM_CONNECTIONS_READY: u32 = 4;
/// How long the same connections are lent out first. Each of a pool's then has a turn within minutes, before anything
/// cuts it off as idle.
pub const WARM_MS: u64 = 20_000;
/// The longest wait for a connection: beyond a lock's timeout, and before a player gives up.
pub const DATABASE_ACQUIRE_MS: u64 = 5_000;
/// How often a node asks a shared database which server it is, so that a failover is noticed within a second.
pub const DATABASE_WATCH_MS: u64 = 500;
/// A database that leaves that question unanswered for this long has all its connections given up.
pub const DATABASE_SILENCE_MS: u64 = 5_000;
/// The longest that a room waits on the database: a connection, both of its locks, and the work.
pub const LIVE_WORK_MS: u64 = 15_000;
/// A frozen node loses any transaction after this long: far beyond the slowest pause in an import.
pub const ABANDONED_TRANSACTION_MS: u64 = 60_000;
/// How long the managed database may take to start or stop: crash recovery on a slow disk.
pub const CLUSTER_WAIT_MS: u64 = 120_000;
/// How often the server checks that its managed database is still running.
pub const CLUSTER_WATCH_MS: u64 = 1_000;

// Noisy clients

/// Connections to one node: five of the largest rooms, with two for each phone.
pub const CONNECTIONS: usize = 100_000;
/// Open files that connections leave for the database, certificates and logs.
pub const SPARE_FILES: usize = 100;
/// One address may hold this many connections for each that is still free: nine tenths of a node, never all.
pub const ADDRESS_SHARE: usize = 9;
/// How long a client may take over its headers, a small body or a socket's hello, or go without reading: longer than
/// any page waits for the server.
pub const CLIENT_PATIENCE_MS: u64 = 30_000;
/// A request's line and headers: every cookie that a browser keeps for one site.
pub const HEADER_BYTES: usize = 64 * 1_024;
/// The slowest upload that is waited for: a poor 2G signal.
pub const UPLOAD_BYTES_PER_SECOND: usize = 2 * 1_024;
/// One host's uploads at once, and likewise downloads. Each is held in memory; the rest wait.
pub const HOST_TRANSFERS: usize = 2;
/// Files read or written at once, if that leaves half of the cores. Each can take hundreds of megabytes.
pub const FILES_AT_ONCE: usize = 4;
/// Screens' feeds for one venue on one node: every television in a stadium's bars. Each looks at the database.
pub const VENUE_SCREENS: usize = 200;
/// One participant's sockets and long polls on one node: a coach party's phones. The oldest makes way.
pub const PARTICIPANT_FEEDS: usize = 64;
/// Frames from one socket between two pings: ten times what fast typing on a sheet sends.
pub const SOCKET_FRAMES_PER_PING: u32 = 1_000;
/// One participant's answers, stakes and jokers at once: several phones each sending a whole sheet after a dead spot.
pub const MOVE_BURST: u32 = 300;
/// Moves a second after that: ten phones typing on one team's sheet.
pub const MOVES_PER_SECOND: u32 = 30;
/// Players' requests waiting for one session on one node: everyone in the largest room connecting and answering.
pub const SESSION_QUEUE: usize = 2 * SESSION_PARTICIPANTS + BURST_REQUESTS;
/// Further places in that queue, which only the host, the screen and the timers can take.
pub const SESSION_QUEUE_RESERVE: usize = 1_000;
/// Wrong codes at once from one address: a typing slip by each of 2,000 players.
pub const CODE_GUESS_BURST: u32 = 2_000;
/// Guesses a second after that. Finding one of 10,000 table codes takes an address over a month.
pub const CODE_GUESSES_PER_SECOND: u32 = 20;
/// How long an address that gave one of a venue's codes skips the line for the others: until next week's quiz.
pub const KNOWN_VENUE_HOURS: u64 = 8 * 24;
/// How often a right code in that line looks whether another from its room has been let in.
pub const KNOWN_VENUE_LOOK_MS: u64 = 100;
/// How often nodes tell each other what their clients have spent.
pub const RATE_TRADE_MS: u64 = 1_000;
/// Up to this many spends between two trades go untold, so that a room answering writes nothing extra.
pub const UNTRADED_SPENDS: u32 = 3;

// Operations

/// A database that takes longer than this to answer `/healthz` counts as down: as long as a request waits for it.
pub const HEALTH_MS: u64 = 5_000;
/// How long a subcommand tries to reach a database whose address does not answer.
pub const DATABASE_CONNECT_MS: u64 = 15_000;
/// The longest that a migration waits for a table, and so holds up the rooms on other nodes.
pub const MIGRATION_LOCK_MS: u64 = 250;
/// The time that those rooms then get to themselves.
pub const MIGRATION_RETRY_MS: u64 = 1_000;
/// The histogram of bursts: from a quick disk's commit to a lock's timeout.
pub const BURST_BUCKET_SECONDS: &[f64] = &[0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0];
/// How often the histogram's samples are folded into its buckets, so that they cannot pile up if nobody scrapes.
pub const METRICS_UPKEEP_MS: u64 = 5_000;
/// Days with a night whose backups are kept: a week of nightly quizzes, or two months of weekly ones.
pub const NIGHT_BACKUPS: usize = 8;
/// Backups kept from before migrations: a way back from the last few releases.
pub const MIGRATION_BACKUPS: usize = 3;
/// How often the server looks for a night that has ended: before the host has shut the laptop.
pub const BACKUP_LOOK_MS: u64 = 3_000;
/// The longest that a night's backup waits for other nights to end.
pub const BACKUP_PATIENCE_MS: Millis = 60 * 60 * 1_000;
/// The wait after a backup that failed, which is most likely for want of space.
pub const BACKUP_RETRY_MS: u64 = 10 * 60 * 1_000;
/// How often a backup or a restore says how far it has got.
pub const BACKUP_PROGRESS_MS: u64 = 2_000;
/// Sent to the database at a time while a table is restored.
pub const BACKUP_CHUNK_BYTES: u64 = MEGABYTE as u64;
/// A backup's list of tables and migrations, a hundred times over.
pub const BACKUP_MANIFEST_BYTES: u64 = MEGABYTE as u64;
/// How long a restore waits for the connections of a server that has just stopped to close.
pub const RESTORE_ALONE_MS: u64 = 2_000;
/// Free space that automatic backups leave alone: a long night's writes, and an upload or two.
pub const DISK_RESERVE_BYTES: usize = 500 * MEGABYTE;
/// A phone that is loading holds up to six connections, so with fewer a full pub cannot scan in at once.
pub const FEWEST_OPEN_FILES: u64 = 1_024;
/// Two for each of `SESSION_PARTICIPANTS`.
pub const AMPLE_OPEN_FILES: u64 = 20_000;

// HTTPS

/// A client that has not finished its TLS handshake by now is dropped, so that it cannot hold a socket.
pub const TLS_HANDSHAKE_MS: u64 = 10_000;
/// How often the operator's certificate files are read again: soon enough to watch a renewal take effect.
pub const CERTIFICATE_RELOAD_MS: u64 = 5_000;
/// The local authority's root outlasts the tablet that trusts it.
pub const LOCAL_ROOT_DAYS: u32 = 3_650;
/// Its site certificates stay well inside the longest life that browsers accept.
pub const LOCAL_CERTIFICATE_DAYS: u32 = 30;
/// The longest wait for one reply or one decision of an ACME authority.
pub const ACME_WAIT_MS: u64 = 90_000;
/// The wait after a failed order, which then doubles: Let's Encrypt allows five failures an hour.
pub const ACME_FIRST_RETRY_MS: u64 = 150_000;
/// The longest wait between two tries, or two looks at the calendar: a tiny part of a certificate's life.
pub const ACME_LOOK_MS: u64 = 3_600_000;

// Rehearsals

/// How long a simulated team takes over a question: time to watch the count go up, but not to be kept waiting.
pub const SIMULATED_THINKING_MS: std::ops::Range<Millis> = 1_000..4_000;
/// How often a rehearsal that is in memory looks for what its teams should do.
pub const SIMULATED_BEAT_MS: u64 = 250;
/// Free tables, to practise moving a team to.
pub const REHEARSAL_SPARE_TABLES: usize = 4;

// Leagues

/// A season a month for twenty years. They are all listed on one page.
pub const VENUE_SEASONS: usize = 240;
/// A date outside these years is a slip of the keyboard.
pub const SEASON_YEARS: std::ops::RangeInclusive<i16> = 2000..=2199;
/// The most "best nights" that a season can count: three years of nightly quizzes.
pub const BEST_NIGHTS: usize = 1_000;
/// Rows of a league table on a page. Below them are teams that came once.
pub const LEAGUE_ROWS: usize = 500;
/// Teams in a venue's list. A search finds the rest.
pub const REGULARS_LISTED: usize = 200;
/// The latest nights whose teams are suggested for a merge: two years of a weekly quiz. Any other name can be typed.
pub const MERGE_SUGGESTION_NIGHTS: usize = 104;
/// A deletion of more nights than this is slow enough to need a progress bar.
pub const QUICK_DELETION_NIGHTS: usize = 10;
/// The most times that its bar moves.
pub const DELETION_STEPS: usize = 100;
/// How long a phone remembers its team at a venue.
pub const TEAM_COOKIE_DAYS: u64 = LONGEST_COOKIE_DAYS as u64;
/// Rows of the league on the big screen: two columns, or two pages of one.
pub const SCREEN_LEAGUE_ROWS: usize = 26;
/// One turn of the league on the big screen: time for both pages.
pub const SCREEN_LEAGUE_MS: u64 = 2 * SCREEN_PAGE_MS;

// Import and export

/// A workbook, document or archive, with its pictures and clips. It is held in memory while it is read.
pub const IMPORT_FILE_BYTES: usize = 256 * MEGABYTE;
/// The text of a file or of all its cells: twice a bank of `QUIZ_QUESTIONS`.
pub const IMPORT_TEXT_BYTES: usize = 16 * MEGABYTE;
/// How much larger than itself a zipped file may unpack: the XML around `IMPORT_TEXT_BYTES` of text.
pub const IMPORT_UNPACKED_BYTES: usize = 64 * MEGABYTE;
/// Files inside a zipped file: a picture for every question of a large bank.
pub const IMPORT_ENTRIES: usize = 20_000;
/// Rows that hold anything, over all sheets: `QUIZ_QUESTIONS`, with headings and rows to skip.
pub const IMPORT_ROWS: usize = 50_000;
/// Room for `ACCEPTED_ANSWERS` side by side.
pub const IMPORT_COLUMNS: usize = 256;
/// Filled rows that are searched for headings: past any template's instructions.
pub const IMPORT_HEADING_ROWS: usize = 40;
/// Cells up to the last filled one of each row, or values in JSON: fifty for each of `QUIZ_QUESTIONS`.
pub const IMPORT_CELLS: usize = 1_000_000;
/// Lines of text: fifteen for each of `QUIZ_QUESTIONS`.
pub const IMPORT_LINES: usize = 300_000;
/// Questions, skipped rows and notes that a preview lists, of each: more than a night's worth.
pub const IMPORT_PREVIEW_ROWS: usize = 300;
/// What a remark quotes of a row or a line: enough to find it by.
pub const IMPORT_EXCERPT_CHARS: usize = 60;
/// A download's name. With an extension, it fits the 255 bytes that file systems allow, in any script.
pub const DOWNLOAD_NAME_CHARS: usize = 60;

// Releases

/// How often an open page asks whether its release is still served. 10,000 phones make under 200 requests a second.
pub const RELEASE_ASK_MS: Millis = 60_000;
/// How soon it asks again once it has cause to doubt, and how long it waits for the reply.
pub const RELEASE_DOUBT_MS: Millis = 5_000;
/// How long a page must have been left alone before it loads a new release.
pub const RELEASE_IDLE_MS: Millis = 5_000;
/// The same for the builder, whose author stops to think, and would lose the steps that Undo remembers.
pub const BUILDER_RELEASE_IDLE_MS: Millis = 300_000;
/// How long after a night nobody is left to see the big screen reload.
pub const ROOM_EMPTY_MS: Millis = 3_600_000;
/// How often a node that shares its database notes that its release is still served.
pub const RELEASE_BEAT_MS: u64 = 2_000;
/// A release that has missed three beats is gone.
pub const RELEASE_LAPSE_MS: Millis = 3 * RELEASE_BEAT_MS as Millis;
/// How long the files of a release that has gone are kept, at about 5 MB each. A page loads them within seconds.
pub const RELEASE_KEPT_HOURS: i32 = 24;

// The staff tablet

/// How long a pairing code works: time to walk to the bar and type it.
pub const PAIRING_MINUTES: u32 = 10;
/// About 39 bits, against the 14,000 guesses that an address gets in a code's life.
pub const PAIRING_CODE_CHARS: usize = 8;
/// Each start of the tablet renews it.
pub const TABLET_COOKIE_DAYS: u16 = LONGEST_COOKIE_DAYS;
/// Devices paired with one venue: every member of staff's own phone, and more.
pub const VENUE_TABLETS: usize = 100;
/// How far ahead a quiz can be scheduled: a year's programme.
pub const SCHEDULE_DAYS: i32 = 366;
/// Tables, and teams, that a tablet draws: more than anyone can walk round.
pub const TABLET_TILES: usize = 500;
/// A room with more than this takes smaller tiles, so that more of it is in view.
pub const LARGE_TILES: usize = 20;
/// Storing a large room takes longer than drawing it. So a tablet stores a change this much later, or when it is hidden.
pub const TABLET_KEEP_MS: u64 = 1_000;
/// How often a tablet's feed looks for what no session announces: a revocation, takings, phones, a new night.
pub const TABLET_LOOK_MS: u64 = 1_000;
/// How often a node that shares its database tells the others how many phones each team has on it.
pub const PHONE_COUNT_MS: u64 = 2_000;
/// How long that count is believed: one turn can be missed.
pub const PHONE_COUNT_LIFE_MS: Millis = 5_000;
/// People in one team: a coach party.
pub const HEAD_COUNT: i32 = 200;
/// One team's entry fee, in hundredths: room for currencies with small units.
pub const ENTRY_FEE_CENTS: i64 = 1_000_000_000;
