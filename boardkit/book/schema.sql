-- Version 6. A change needs a new version, a step in migrations.py and a real file in tests/.
-- Times are in milliseconds since 1970. When two copies are merged, the row `changed` later wins.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    name TEXT NOT NULL,
    started TEXT NOT NULL,
    lesson TEXT NOT NULL DEFAULT '',
    changed INTEGER NOT NULL
);

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,  -- which only the teacher sees
    nickname TEXT NOT NULL,  -- which devices see: "Ana S.", or "Brave Otter"
    is_listed INTEGER NOT NULL DEFAULT 0,
    cells JSON TEXT NOT NULL DEFAULT '{}',  -- her roster's own columns
    author TEXT NOT NULL DEFAULT '',  -- a digest of the browser whose homework began this row
    joined_to TEXT NOT NULL DEFAULT '',  -- the row that is the same pupil, and has this one's work
    changed INTEGER NOT NULL
);

-- A lesson, as it stood when a class was given it. Nothing reads `is_revealed`.
CREATE TABLE assignments (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    made JSON TEXT NOT NULL DEFAULT '{}',  -- the set, if it is one
    steps JSON TEXT NOT NULL DEFAULT '[]',
    counts TEXT NOT NULL DEFAULT '',  -- the first, best or last attempt
    left_out JSON TEXT NOT NULL DEFAULT '[]',  -- steps' ids
    is_revealed INTEGER NOT NULL DEFAULT 0,
    changed INTEGER NOT NULL,
    PRIMARY KEY (class_id, lesson)
);

-- One hand-in, or what was done in a lesson while one device held one pupil's name.
CREATE TABLE sittings (
    id TEXT PRIMARY KEY,  -- It may begin with a digest of its device, or end with one of its author.
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    moved_from TEXT NOT NULL DEFAULT '',
    signed TEXT NOT NULL DEFAULT '',  -- the name on it, if it was handed in
    time INTEGER NOT NULL,  -- or 0, if that is not known
    seed TEXT NOT NULL,
    work JSON TEXT NOT NULL,
    outcomes JSON TEXT NOT NULL DEFAULT 'null',  -- worked out from `work`, and kept against later edits
    aside JSON TEXT NOT NULL DEFAULT '[]',  -- records' ids
    changed INTEGER NOT NULL,
    verdicts JSON TEXT NOT NULL DEFAULT '{}'  -- the teacher's, by the digest of each written answer
);
CREATE INDEX sittings_of_a_class ON sittings (class_id, lesson);
CREATE INDEX sittings_of_a_pupil ON sittings (pupil);
CREATE INDEX pupils_of_a_class ON pupils (class_id);

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    source TEXT NOT NULL,
    added TEXT NOT NULL,
    task JSON TEXT NOT NULL,
    rows JSON TEXT NOT NULL,  -- from paper
    changed INTEGER NOT NULL
);

-- What no class marks: games, the teacher's sets, and in the plain app, every page.
CREATE TABLE work (
    owner TEXT NOT NULL,  -- a pupil's id, "teacher", or in the plain app a browser's cookie
    notebook TEXT NOT NULL,
    record JSON TEXT NOT NULL,
    PRIMARY KEY (owner, notebook)
);

-- Each holds one pupil's name, in the class that is open.
CREATE TABLE devices (
    token TEXT PRIMARY KEY,  -- its cookie
    pupil TEXT NOT NULL UNIQUE REFERENCES pupils ON DELETE CASCADE,
    notebook TEXT NOT NULL,  -- where it was last
    seen INTEGER NOT NULL
);

CREATE TABLE game_tables (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    code TEXT NOT NULL,
    seats JSON TEXT NOT NULL,
    game JSON TEXT NOT NULL,
    last_seats JSON TEXT NOT NULL,  -- of each pupil who has left
    PRIMARY KEY (class_id, code)
);

-- A pupil's game, as it stood when the teacher let it into the fair. Other rules are another row.
CREATE TABLE fair_games (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    design JSON TEXT NOT NULL,
    is_in INTEGER NOT NULL,  -- One that is taken out keeps its plays.
    changed INTEGER NOT NULL
);

CREATE TABLE fair_plays (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES fair_games ON DELETE CASCADE,
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,  -- who played it
    winner TEXT NOT NULL,
    number INTEGER NOT NULL,  -- of turns, or of points
    changed INTEGER NOT NULL
);
CREATE INDEX plays_of_a_game ON fair_plays (game, pupil);
