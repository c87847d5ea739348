package store

import (
	"time"

	"arcade.example/arcade/internal/hall/chat"
)

const selectLines = `SELECT c.id, c.channel, COALESCE(c.player, ''), COALESCE(p.name, c.name), c.said, c.created
	FROM chat c LEFT JOIN players p ON p.id = c.player `

func lineFields(l *chat.Line) []any {
	return []any{&l.ID, (*string)(&l.Channel), &l.Player, &l.Name, &l.Text, (*instant)(&l.At)}
}

func channelField(c *chat.Channel) []any { return []any{(*string)(c)} }

func (r reader) Lines(channel chat.Channel) ([]chat.Line, error) {
	return all(r.in, lineFields, selectLines+`WHERE c.channel = $1 ORDER BY c.id`, string(channel))
}

func (r reader) LinesBy(player string) ([]chat.Line, error) {
	return all(r.in, lineFields, selectLines+`WHERE c.player = $1 ORDER BY c.id`, player)
}

func (r reader) OldestLine() (time.Time, error) {
	oldest, err := one(r.in, itself[instant], `SELECT COALESCE(MIN(created), 0) FROM chat`)
	return time.Time(oldest), err
}

func (t tx) AddLine(l chat.Line, byChannel, byPlayer int) error {
	last, err := one(t.in, itself[int64], `SELECT COALESCE(MAX(id), 0) FROM chat`)
	if err != nil {
		return err
	}
	if l.Player != "" {
		l.Name = ""
	}
	// An id is no less than its time, so that the ids of erased lines are not used again.
	err = t.do(`INSERT INTO chat (id, channel, player, name, said, created) VALUES ($1, $2, $3, $4, $5, $6)`,
		max(last+1, l.At.UnixMicro()), string(l.Channel), orNull(l.Player), l.Name, l.Text, millis(l.At))
	if err != nil {
		return err
	}
	if err := t.keepNewestLines("channel", string(l.Channel), byChannel); err != nil {
		return err
	}
	return t.keepNewestLines("player", l.Player, byPlayer)
}

func (t tx) keepNewestLines(column, value string, kept int) error {
	where := ` FROM chat WHERE ` + column + ` = $1`
	return t.do(`DELETE`+where+` AND id <= (SELECT id`+where+` ORDER BY id DESC LIMIT 1 OFFSET $2)`, value, kept)
}

func (t tx) EraseLines(player string) ([]chat.Channel, error) {
	return all(t.in, channelField, `DELETE FROM chat WHERE player = $1 RETURNING channel`, player)
}

func (t tx) ExpireLines(by time.Time, limit int) ([]chat.Channel, error) {
	return all(t.in, channelField, `DELETE FROM chat WHERE id IN (SELECT id FROM chat WHERE created <= $1 LIMIT $2) RETURNING channel`, millis(by), limit)
}

func (t tx) MoveLines(from, to string) error {
	return t.do(`UPDATE chat SET player = $2 WHERE player = $1`, from, to)
}
