package store

import "arcade.example/arcade/internal/inbox"

func (r reader) Letters(player string) ([]inbox.Letter, error) {
	return all(r.in, func(l *inbox.Letter) []any {
		return []any{&l.Player, &l.Match, (*string)(&l.Kind), &l.Code, &l.Game, &l.Sender, &l.Name, (*instant)(&l.At)}
	}, `
		SELECT l.player, l.match_id, l.kind, l.code, l.game, COALESCE(l.sender, ''), COALESCE(p.name, ''), l.created
		FROM letters l LEFT JOIN players p ON p.id = l.sender WHERE l.player = $1 ORDER BY l.created, l.match_id`, player)
}

func (t tx) AddLetter(l inbox.Letter, kept int) error {
	err := t.do(`
		DELETE FROM letters WHERE player = $1 AND match_id NOT IN (
			SELECT match_id FROM letters WHERE player = $1 ORDER BY created DESC, match_id DESC LIMIT $2)`, l.Player, kept-1)
	if err != nil {
		return err
	}
	return t.do(`
		INSERT INTO letters (player, match_id, kind, code, game, sender, created) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player, match_id) DO NOTHING`,
		l.Player, l.Match, string(l.Kind), l.Code, l.Game, orNull(l.Sender), millis(l.At))
}

func (t tx) DeleteLetter(player, match string) error {
	return t.do(`DELETE FROM letters WHERE player = $1 AND match_id = $2`, player, match)
}

func (t tx) MoveLetters(from, to string) error {
	if err := t.do(`UPDATE letters SET sender = $2 WHERE sender = $1`, from, to); err != nil {
		return err
	}
	return t.do(`UPDATE letters SET player = $2 WHERE player = $1 AND match_id NOT IN (SELECT match_id FROM letters WHERE player = $2)`, from, to)
}
