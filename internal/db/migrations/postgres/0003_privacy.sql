-- +goose Up
-- A row says that the arcade has been private, and so must not start without a list of who gets in.
CREATE TABLE privacy (
    id BIGINT PRIMARY KEY CHECK (id = 1)
);
INSERT INTO privacy (id)
SELECT 1 WHERE EXISTS (SELECT 1 FROM players WHERE roster <> '') OR EXISTS (SELECT 1 FROM invites WHERE used > 0);

-- A node of the first or second release never looks at the schema again once it has started, so one that
-- was frozen or cut off during this migration would play on. These triggers refuse its writes.
-- Its connections are known by their two time limits, and by the lack of a setting that later nodes make.
-- +goose StatementBegin
CREATE FUNCTION refuse_earlier_release() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the database is from a newer release than this node: stop the node, and upgrade arcade';
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
DO $$
DECLARE
    guarded TEXT;
BEGIN
    FOREACH guarded IN ARRAY ARRAY[
        'players', 'player_keys', 'links', 'matches', 'seats', 'tallies', 'ratings', 'standings', 'score_counts',
        'pairs', 'bans', 'audit', 'pulse', 'tournaments', 'entrants', 'invites', 'motd', 'seasons', 'rivals',
        'blocks', 'letters', 'chat', 'days', 'tries', 'progress', 'backlog', 'nodes'
    ] LOOP
        EXECUTE format($trigger$
            CREATE TRIGGER refuse_earlier_release BEFORE INSERT OR UPDATE OR DELETE ON %I FOR EACH STATEMENT
            WHEN (current_setting('arcade.holds_schema', true) IS DISTINCT FROM 'on'
                AND current_setting('statement_timeout') = '8s'
                AND current_setting('idle_in_transaction_session_timeout') = '5s')
            EXECUTE FUNCTION refuse_earlier_release()$trigger$, guarded);
    END LOOP;
END $$;
-- +goose StatementEnd
