-- A synthetic gradebook as format 1 stores it. Never regenerate this: every release must open it.
PRAGMA application_id = 1801548897;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    student   TEXT NOT NULL REFERENCES students ON UPDATE CASCADE,
    exercise  TEXT NOT NULL REFERENCES exercises DEFERRABLE INITIALLY DEFERRED,
    source    INTEGER NOT NULL REFERENCES sources,
    filename  TEXT NOT NULL,
    submitted TEXT,              -- the LMS's time in ISO 8601, with a zone if it gave one
    late      INTEGER,           -- the LMS's flag
    lms_id    TEXT NOT NULL,     -- as it first came: Moodle's changes with each assignment
    latest    INTEGER NOT NULL,
    last_sent TEXT,              -- `submitted` is when it first came, and this when it last did
    upload    INTEGER NOT NULL,  -- Canvas's file id, which rises with each upload; else 0
    PRIMARY KEY (student, exercise, source)
) WITHOUT ROWID;
INSERT INTO "attempts" VALUES('00417','01_sums',1,'hw/sums.py','2026-03-05T10:00:00+00:00',NULL,'',1,'2026-03-05T10:00:00+00:00',0);
INSERT INTO "attempts" VALUES('00417','02_signs',2,'hw/signs.py','2026-03-05T10:00:00+00:00',NULL,'',1,'2026-03-05T10:00:00+00:00',0);
INSERT INTO "attempts" VALUES('1e5','01_sums',3,'hw/sums.py','2026-03-06T10:00:00+00:00',NULL,'',1,'2026-03-06T10:00:00+00:00',0);
INSERT INTO "attempts" VALUES('417','01_sums',4,'hw/sums.py','2026-03-01T10:00:00+00:00',NULL,'',1,'2026-03-01T10:00:00+00:00',0);
CREATE TABLE exercises (
    name        TEXT PRIMARY KEY NOT NULL,
    title       TEXT NOT NULL,
    tasks       TEXT NOT NULL,  -- JSON: points by task, in the order of the stub
    fingerprint TEXT NOT NULL   -- of suite, reference, limits, seed and engine
);
INSERT INTO "exercises" VALUES('01_sums','Sums','{"total":4.0,"mean":6.0}','ff4976e4194271e0dac610e663f0af70');
INSERT INTO "exercises" VALUES('02_signs','Signs','{"flip":5.0}','fcc25aadedd23321812c0cc2200f27d0');
CREATE TABLE remarks (
    subject  TEXT NOT NULL,  -- a student's id or, for the kind 'download', a download's name
    exercise TEXT NOT NULL,
    kind     TEXT NOT NULL,  -- 'note', 'problem' or 'download'
    text     TEXT NOT NULL
);
INSERT INTO "remarks" VALUES('zoe','01_sums','problem','No work was found in hw/essay.txt.');
INSERT INTO "remarks" VALUES('zoe','02_signs','problem','No work was found in hw/essay.txt.');
CREATE TABLE results (
    exercise    TEXT NOT NULL REFERENCES exercises,
    source      INTEGER NOT NULL REFERENCES sources,
    fingerprint TEXT NOT NULL,
    tasks       TEXT NOT NULL,  -- JSON: a TaskResult by task
    PRIMARY KEY (exercise, source)
);
INSERT INTO "results" VALUES('01_sums',1,'ff4976e4194271e0dac610e663f0af70','{"total":{"score":4.0,"max_score":4.0,"status":"passed"},"mean":{"score":6.0,"max_score":6.0,"status":"passed"}}');
INSERT INTO "results" VALUES('01_sums',4,'ff4976e4194271e0dac610e663f0af70','{"total":{"score":0.0,"max_score":4.0,"status":"error","cause":"The check \"total of secret values\" failed. It raised IndexError. See line 2: `return values[99]`.","line":2,"checks":[{"name":"total of secret values","outcome":"failed"},{"name":"leaves its arguments unchanged","outcome":"passed","edge":true}]},"mean":{"score":6.0,"max_score":6.0,"status":"passed","cause":"Right once `total` is fixed.","replaced":["total"]}}');
INSERT INTO "results" VALUES('02_signs',2,'fcc25aadedd23321812c0cc2200f27d0','{"flip":{"score":5.0,"max_score":5.0,"status":"passed"}}');
INSERT INTO "results" VALUES('01_sums',3,'ff4976e4194271e0dac610e663f0af70','{"total":{"score":4.0,"max_score":4.0,"status":"passed"},"mean":{"score":0.0,"max_score":6.0,"status":"failed","cause":"The check \"mean of secret values\" failed. The result has wrong values. See line 6: `return total(values) / (len(values) - 1)`.","advice":"Did you divide by `n - 1`?","line":6,"checks":[{"name":"mean of secret values","outcome":"failed"},{"name":"leaves its arguments unchanged","outcome":"passed","edge":true}]}}');
CREATE TABLE settings (
    name  TEXT PRIMARY KEY NOT NULL,
    value TEXT NOT NULL  -- JSON
);
INSERT INTO "settings" VALUES('own_work','false');
INSERT INTO "settings" VALUES('seed','1');
INSERT INTO "settings" VALUES('policy','{"title":"Synthetic class","time_zone":"Europe/Berlin","late":{"percent_per_day":10.0,"max_percent":50.0,"grace_minutes":5.0,"flag_days":1},"limits":{"time_factor":2.0,"memory_mb":256},"exercises":{"01_sums":{"due":"2026-03-04T23:59:59+01:00"},"02_signs":{"weight":2.0}},"extension":[{"student":"1e5","exercise":"01_sums","due":"2026-03-09T23:59:59+01:00","reason":"Ill"}],"override":[{"student":"417","exercise":"01_sums","score":1.5,"reason":"Appeal","task":"total","comment":"Nearly."}]}');
INSERT INTO "settings" VALUES('policy_file','"../course.toml"');
INSERT INTO "settings" VALUES('policy_digest','"a73b8ede68c0343748aaa4e7a9a8f6b0df3d4e9b9c7b21728a02bdbb23f07cf9"');
INSERT INTO "settings" VALUES('roster_kind','"plain"');
INSERT INTO "settings" VALUES('roster','[{"id":"00417","name":"Mira Tolvané","email":"mira@example.edu"},{"id":"417","name":"Bram Okwendo"},{"id":"1e5","name":"Ines Varga"},{"id":"9","name":"Ash Rowan"}]');
INSERT INTO "settings" VALUES('finished','true');
CREATE TABLE sources (
    id     INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,  -- SHA-256 of the text
    text   TEXT NOT NULL
);
INSERT INTO "sources" VALUES(1,X'FEA2BFC759015C625B3DC29D1A5C4E17F472C595284114AD4E4735F0FE056B81','def total(values):
    return sum(values)


def mean(values):
    return total(values) / len(values)
');
INSERT INTO "sources" VALUES(2,X'498EB5EE97F56B2B51E5293199EAC40F84854A0D23AA7269E4BDC14EC12004DF','def flip(x):
    return -x
');
INSERT INTO "sources" VALUES(3,X'F519492124D3EEF4EAFBB6202DB43CCC290F015574893C4D3249923A396B5199','def total(values):
    return sum(values)


def mean(values):
    return total(values) / (len(values) - 1)
');
INSERT INTO "sources" VALUES(4,X'77028F790BE18B135A06C6C73FD79815097942D64C0D0D9355B2B1B0CA853D94','def total(values):
    return values[99]


def mean(values):
    return total(values) / len(values)
');
CREATE TABLE students (
    id        TEXT PRIMARY KEY NOT NULL,
    details   TEXT NOT NULL,     -- JSON: name, e-mail and other identifiers
    page      TEXT NOT NULL UNIQUE COLLATE NOCASE,  -- the feedback page's file name
    seen      INTEGER NOT NULL,  -- 0 if only the roster knows of them
    on_roster INTEGER,           -- NULL without a roster
    published TEXT NOT NULL DEFAULT '{}'  -- JSON: scores last reported, to tell whose moved
);
INSERT INTO "students" VALUES('00417','{"id":"00417","name":"Mira Tolvané","email":"mira@example.edu"}','00417.html',1,1,'{"01_sums":9,"02_signs":5}');
INSERT INTO "students" VALUES('1e5','{"id":"1e5","name":"Ines Varga"}','1e5.html',1,1,'{"01_sums":4,"02_signs":0}');
INSERT INTO "students" VALUES('417','{"id":"417","name":"Bram Okwendo"}','417.html',1,1,'{"01_sums":7.5,"02_signs":0}');
INSERT INTO "students" VALUES('zoe','{"id":"zoe"}','zoe.html',1,0,'{"01_sums":0,"02_signs":0}');
INSERT INTO "students" VALUES('9','{"id":"9","name":"Ash Rowan"}','9.html',0,1,'{"01_sums":0,"02_signs":0}');
CREATE INDEX remarks_by_subject ON remarks (subject);
CREATE VIEW contenders AS
SELECT * FROM attempts WHERE latest OR submitted IS NOT NULL OR late IS NOT NULL;
COMMIT;
