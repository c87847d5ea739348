-- Times are milliseconds since 1970, and 0 for none. Flags are 0 or 1.
-- Sorted text is collated by its bytes, as in SQLite.

-- +goose Up
CREATE TABLE players (
    id       TEXT COLLATE "C" PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    -- The name in lower case, which the two databases would work out differently.
    folded   TEXT NOT NULL,
    created  BIGINT NOT NULL,
    prefs    TEXT NOT NULL,
    hidden   BIGINT NOT NULL
);
CREATE INDEX players_by_age ON players (created, id);

CREATE TABLE player_keys (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    player      TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    added       BIGINT NOT NULL
);
CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE links (
    player    TEXT COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    code_hash TEXT NOT NULL UNIQUE,
    expires   BIGINT NOT NULL
);

-- A move changes only version, deadline, pending and log.
CREATE TABLE matches (
    id       TEXT COLLATE "C" PRIMARY KEY,
    code     TEXT,
    game     TEXT NOT NULL,
    rules    BIGINT NOT NULL,
    kind     TEXT NOT NULL,
    status   TEXT NOT NULL,
    clock    BIGINT NOT NULL,
    created  BIGINT NOT NULL,
    ended    BIGINT NOT NULL,
    scores   TEXT NOT NULL,
    winners  TEXT NOT NULL,
    previous TEXT NOT NULL,
    rematch  TEXT NOT NULL,
    seed     TEXT NOT NULL,
    version  BIGINT NOT NULL,
    deadline BIGINT NOT NULL,
    pending  TEXT NOT NULL,
    log      TEXT NOT NULL
) WITH (fillfactor = 80);
CREATE UNIQUE INDEX matches_by_code ON matches (code) WHERE code IS NOT NULL;
CREATE INDEX matches_by_deadline ON matches (deadline, id) WHERE deadline > 0;
CREATE INDEX matches_in_lobby ON matches (status, created, id) WHERE kind IN ('public', 'quick') AND status <> 'over';

CREATE TABLE seats (
    match_id TEXT COLLATE "C" NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat     BIGINT NOT NULL,
    player   TEXT COLLATE "C" REFERENCES players,
    guest    TEXT NOT NULL,
    level    TEXT NOT NULL,
    -- Empty for a player, whose name may change.
    name     TEXT NOT NULL,
    bot      BIGINT NOT NULL,
    by_hand  BIGINT NOT NULL,
    coached  BIGINT NOT NULL,
    invited  BIGINT NOT NULL,
    -- NULL until the match is over. Kept here so that a history is one range of an index.
    ended    BIGINT,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_player ON seats (player, ended, match_id) WHERE player IS NOT NULL;

CREATE TABLE tallies (
    player    TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    bot       BIGINT NOT NULL,
    scope     TEXT COLLATE "C" NOT NULL,
    played    BIGINT NOT NULL,
    wins      BIGINT NOT NULL,
    conceded  BIGINT NOT NULL,
    rated     BIGINT NOT NULL,
    judged    BIGINT NOT NULL,
    decisions BIGINT NOT NULL,
    cost      DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, game, bot, scope)
);

CREATE TABLE ratings (
    player     TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    game       TEXT NOT NULL,
    bot        BIGINT NOT NULL,
    value      DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    updated    BIGINT NOT NULL,
    PRIMARY KEY (player, game, bot)
);

CREATE TABLE standings (
    player TEXT COLLATE "C" NOT NULL REFERENCES players,
    board  TEXT COLLATE "C" NOT NULL,
    score  BIGINT NOT NULL,
    played BIGINT NOT NULL,
    wins   BIGINT NOT NULL,
    PRIMARY KEY (player, board)
);
CREATE INDEX standings_in_order ON standings (board, score DESC, played, player, wins);

-- How many standings have each score, so that a rank need not count players.
CREATE TABLE score_counts (
    board   TEXT COLLATE "C" NOT NULL,
    score   BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (board, score)
);

CREATE TABLE pairs (
    a     TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    b     TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    day   TEXT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (a, b)
);
CREATE INDEX pairs_by_second ON pairs (b);

CREATE TABLE bans (
    kind    TEXT NOT NULL,
    target  TEXT COLLATE "C" NOT NULL,
    name    TEXT NOT NULL,
    reason  TEXT NOT NULL,
    created BIGINT NOT NULL,
    expires BIGINT NOT NULL,
    PRIMARY KEY (kind, target)
);

CREATE TABLE audit (
    id      BIGINT PRIMARY KEY,
    created BIGINT NOT NULL,
    admin   TEXT NOT NULL,
    action  TEXT NOT NULL,
    target  TEXT COLLATE "C" NOT NULL,
    name    TEXT NOT NULL,
    detail  TEXT NOT NULL
);

-- One row: when the clocks last ran.
CREATE TABLE pulse (
    id    BIGINT PRIMARY KEY CHECK (id = 1),
    noted BIGINT NOT NULL
);

-- The rest describes the running nodes, which write it again after a crash.
CREATE UNLOGGED TABLE nodes (
    id   TEXT PRIMARY KEY,
    seen TIMESTAMPTZ NOT NULL
);

CREATE UNLOGGED TABLE interests (
    topic TEXT NOT NULL,
    node  TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    PRIMARY KEY (topic, node)
);

CREATE UNLOGGED TABLE presence (
    node     TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    visit    TEXT NOT NULL,
    match_id TEXT NOT NULL,
    since    BIGINT NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (node, visit)
);
CREATE INDEX presence_by_age ON presence (since);
CREATE INDEX presence_by_match ON presence (match_id) WHERE match_id <> '';
