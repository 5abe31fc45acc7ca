-- Version 4. A change needs a new version, a step in migrations.py and a real file in tests/.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    started TEXT NOT NULL,
    lesson TEXT NOT NULL DEFAULT '',
    paused INTEGER NOT NULL DEFAULT 0,  -- not read: a pause ends with its lesson
    class_list TEXT NOT NULL DEFAULT ''  -- the teacher's, with a name on each line
);

CREATE TABLE reveals (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    PRIMARY KEY (class_id, lesson)
);

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    nickname TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE,  -- the cookie on the pupil's device
    resume_code TEXT NOT NULL UNIQUE,
    notebook TEXT NOT NULL,  -- where they were last
    arrived INTEGER NOT NULL DEFAULT 0,  -- a link's preview joins too, but opens no page
    name TEXT NOT NULL DEFAULT ''  -- or seat number, which only the teacher sees
);

-- One row holds all that someone did in a notebook, so saving twice cannot count twice.
CREATE TABLE work (
    owner TEXT NOT NULL,  -- a pupil's id, or in the plain app a browser's cookie
    notebook TEXT NOT NULL,
    record TEXT NOT NULL,
    day TEXT NOT NULL DEFAULT '',  -- on which it last changed, if that is known
    PRIMARY KEY (owner, notebook)
);

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    source TEXT NOT NULL,
    added TEXT NOT NULL,
    task TEXT NOT NULL
);

CREATE TABLE paper (
    id TEXT PRIMARY KEY,
    import_id TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
    name TEXT NOT NULL,
    counts TEXT NOT NULL,
    aside INTEGER NOT NULL
);

CREATE TABLE set_aside (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    owner TEXT NOT NULL,  -- a pupil's id
    activity TEXT NOT NULL,  -- a record's id
    PRIMARY KEY (class_id, lesson, owner, activity)
);

-- The quizzes, starters and lessons that the teacher has made and sent to a class.
CREATE TABLE sets (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (class_id, name)
);

CREATE TABLE game_tables (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    code TEXT NOT NULL,
    seats TEXT NOT NULL,
    game TEXT NOT NULL,
    last_seats TEXT NOT NULL DEFAULT '{}',  -- of each pupil who has left
    PRIMARY KEY (class_id, code)
);
