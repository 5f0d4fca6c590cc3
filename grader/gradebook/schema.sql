-- The gradebook, format 3. It holds facts only: what was handed in, what the suites found and
-- which policy applies. Final scores are worked out from these each time that they are read.
--
-- Every later release must open this format. To change it, raise FORMAT in storage.py and add to
-- migration.py. Ids are TEXT, so 00417, 417 and 1e5 stay three students.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY NOT NULL,
    value TEXT NOT NULL  -- JSON
);

-- Each exercise as it was when last graded, so that reading needs no course.
CREATE TABLE exercises (
    name        TEXT PRIMARY KEY NOT NULL,
    title       TEXT NOT NULL,
    tasks       TEXT NOT NULL,  -- JSON: points by task, in the order of the stub
    fingerprint TEXT NOT NULL   -- of suite, reference, limits, seed and engine
);

CREATE TABLE students (
    id        TEXT PRIMARY KEY NOT NULL,
    details   TEXT NOT NULL,     -- JSON: name, e-mail and other identifiers
    page      TEXT NOT NULL UNIQUE COLLATE NOCASE,  -- the feedback page's file name
    seen      INTEGER NOT NULL,  -- 0 if only the roster knows of them
    on_roster INTEGER,           -- NULL without a roster
    published TEXT NOT NULL DEFAULT '{}'  -- JSON: scores last reported, to tell whose moved
);

CREATE TABLE sources (
    id     INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,  -- SHA-256 of the text
    text   TEXT NOT NULL
);

-- Every different file, or written answer, that a student has handed in. A later one deletes none.
CREATE TABLE attempts (
    student   TEXT NOT NULL REFERENCES students ON UPDATE CASCADE,
    exercise  TEXT NOT NULL,     -- or a written item, such as hw2.why
    source    INTEGER NOT NULL REFERENCES sources,
    filename  TEXT NOT NULL,
    submitted TEXT,              -- the LMS's time in ISO 8601, with a zone if it gave one
    late      INTEGER,           -- the LMS's flag
    lms_id    TEXT NOT NULL,     -- Moodle's changes with each assignment
    latest    INTEGER NOT NULL,
    last_sent TEXT,              -- `submitted` is when it first came, and this when it last did
    upload    INTEGER NOT NULL,  -- Canvas's file id, which rises with each upload; else 0
    upload_name TEXT NOT NULL DEFAULT '',  -- the download's file or folder that held it
    extended  TEXT,              -- the deadline of an extension that the LMS granted
    mates     TEXT NOT NULL DEFAULT '[]',  -- JSON: the ids of the group's other members, or of its only one
    -- 'rival' if it came with the latest, 'chosen' if the instructor preferred it to its rivals,
    -- and 'borrowed' if it is a copy of another member's attempt
    role      TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (student, exercise, source)
) WITHOUT ROWID;

-- A result is out of date when its fingerprint is not its exercise's.
CREATE TABLE results (
    exercise    TEXT NOT NULL REFERENCES exercises,
    source      INTEGER NOT NULL REFERENCES sources,
    fingerprint TEXT NOT NULL,
    tasks       TEXT NOT NULL,  -- JSON: a TaskResult by task
    PRIMARY KEY (exercise, source)
);

-- Each answer of a student's that has needed a mark, oldest first. Identical ones share a key.
CREATE TABLE answers (
    student TEXT REFERENCES students ON UPDATE CASCADE ON DELETE SET NULL,  -- a sheet may outlast them
    key     TEXT NOT NULL,  -- a hash of the item, its points and the answer
    item    TEXT NOT NULL,
    points  REAL NOT NULL,
    UNIQUE (student, key)
);

CREATE TABLE marks (key TEXT PRIMARY KEY NOT NULL, mark TEXT NOT NULL);  -- JSON

-- What the last search for copies found, so that the next can pass over an unchanged exercise.
CREATE TABLE copies (
    exercise TEXT PRIMARY KEY NOT NULL,
    digest   TEXT NOT NULL,  -- of all that the search depended on
    teams    TEXT NOT NULL,  -- JSON: the ids of each group that there has been for this exercise
    pairs    TEXT NOT NULL   -- JSON
);

-- Work that counts for nobody until the instructor says whose it is.
CREATE TABLE unsettled (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    download   TEXT NOT NULL,
    exercises  TEXT NOT NULL,  -- JSON: those of its assignment
    submission TEXT NOT NULL,  -- JSON
    owner      TEXT            -- NULL until it is settled, and empty if it is nobody's
);

-- Files that came along in another assignment's download, and were not taken in.
CREATE TABLE passed_over (student TEXT NOT NULL, exercise TEXT NOT NULL, digest BLOB NOT NULL);
CREATE INDEX passed_over_by_student ON passed_over (student);

-- What intake told the instructor, kept until the same work is taken in again.
CREATE TABLE remarks (
    subject  TEXT NOT NULL,  -- a student's id or, for the kind 'download', / and its name
    exercise TEXT NOT NULL,
    kind     TEXT NOT NULL,  -- as in intake's Remark
    text     TEXT NOT NULL
);
CREATE INDEX remarks_by_subject ON remarks (subject);

-- The attempts that can count: the latest, its rivals, and earlier ones whose lateness is on record.
CREATE VIEW contenders AS
SELECT * FROM attempts
WHERE latest OR role = 'rival' OR submitted IS NOT NULL OR late IS NOT NULL;
