package store

import "arcade.example/arcade/internal/hall/social"

func rivalFields(r *social.Rival) []any {
	return []any{&r.Player, &r.Rival, &r.Name, &r.Played, &r.Wins, &r.Losses, (*instant)(&r.Last)}
}

func blockFields(b *social.Block) []any {
	return []any{&b.Player, &b.Blocked, &b.Name, (*flag)(&b.Copied)}
}

func (r reader) HeadToHead(player, rival string) (social.HeadToHead, error) {
	return one(r.in, func(h *social.HeadToHead) []any { return []any{&h.Played, &h.Wins, &h.Losses} }, `
		SELECT COALESCE(MAX(played), 0), COALESCE(MAX(wins), 0), COALESCE(MAX(losses), 0) FROM rivals WHERE player = $1 AND rival = $2`, player, rival)
}

func (r reader) Rivals(player string, limit int) ([]social.Rival, error) {
	return all(r.in, rivalFields, `
		SELECT r.player, r.rival, p.name, r.played, r.wins, r.losses, r.met FROM rivals r JOIN players p ON p.id = r.rival
		WHERE r.player = $1 AND p.retired = 0 ORDER BY r.met DESC, r.rival DESC LIMIT $2`, player, limit)
}

func (t tx) AddRival(r social.Rival) error {
	return t.do(`
		INSERT INTO rivals (player, rival, played, wins, losses, met) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (player, rival) DO UPDATE SET played = rivals.played + $3, wins = rivals.wins + $4, losses = rivals.losses + $5,
			met = CASE WHEN rivals.met > $6 THEN rivals.met ELSE $6 END`,
		r.Player, r.Rival, r.Played, r.Wins, r.Losses, millis(r.Last))
}

func (t tx) TakeRivals(player string, limit int) ([]social.Rival, error) {
	return all(t.in, rivalFields, `
		DELETE FROM rivals WHERE (player, rival) IN (SELECT player, rival FROM rivals WHERE player = $1 OR rival = $1 LIMIT $2)
		RETURNING player, rival, '', played, wins, losses, met`, player, limit)
}

func (r reader) Blocks(player string) ([]social.Block, error) {
	return all(r.in, blockFields, `
		SELECT b.player, b.blocked, p.name, b.copied FROM blocks b JOIN players p ON p.id = b.blocked
		WHERE b.player = $1 ORDER BY p.folded`, player)
}

func (r reader) EitherBlocks(a, b string) (bool, error) {
	blocks, err := one(r.in, itself[int], `SELECT COUNT(*) FROM blocks WHERE player = $1 AND blocked = $2 OR player = $2 AND blocked = $1`, a, b)
	return blocks > 0, err
}

func (r reader) IsBlocked(player string) (bool, error) {
	return one(r.in, itself[bool], `SELECT EXISTS (SELECT 1 FROM blocks WHERE blocked = $1)`, player)
}

func (t tx) PutBlock(b social.Block) error {
	return t.do(`INSERT INTO blocks (player, blocked, copied) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, b.Player, b.Blocked, flag(b.Copied))
}

func (t tx) MoveBlocksAgainst(from, to string) error {
	err := t.do(`
		INSERT INTO blocks (player, blocked, copied) SELECT player, $2, copied FROM blocks WHERE blocked = $1 AND player <> $2
		ON CONFLICT DO NOTHING`, from, to)
	if err != nil {
		return err
	}
	return t.do(`DELETE FROM blocks WHERE blocked = $1`, from)
}

func (t tx) CopyBlocksAgainst(from, to string) error {
	return t.do(`
		INSERT INTO blocks (player, blocked, copied) SELECT b.player, $2, 1 FROM blocks b
		WHERE b.blocked = $1 AND (SELECT COUNT(*) FROM blocks WHERE player = b.player AND copied = 1) < $3`, from, to, social.MaxCopiedBlocks)
}

func (t tx) DeleteBlock(b social.Block) error {
	return t.do(`DELETE FROM blocks WHERE player = $1 AND blocked = $2`, b.Player, b.Blocked)
}

func (t tx) TakeBlocks(player string, limit int) ([]social.Block, error) {
	return all(t.in, blockFields, `
		DELETE FROM blocks WHERE (player, blocked) IN (SELECT player, blocked FROM blocks WHERE player = $1 OR blocked = $1 LIMIT $2)
		RETURNING player, blocked, '', copied`, player, limit)
}
