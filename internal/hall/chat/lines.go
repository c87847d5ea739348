package chat

import (
	"time"

	"arcade.example/arcade/internal/db"
)

// What is kept.
const (
	// Life is how long a line is kept.
	Life = 48 * time.Hour
	// keptByChannel and keptByPlayer are the most lines of one channel, and of one player in all of them.
	keptByChannel = 30
	keptByPlayer  = 200
)

// Channel is where a line is said.
type Channel string

// Lobby is the channel that everyone shares.
const Lobby Channel = "lobby"

// TableOf is the players' channel, which a match shares with its rematches.
func TableOf(series string) Channel { return Channel("table/" + series) }

// SpectatorsOf is the channel of those who watch, which the players do not hear.
func SpectatorsOf(series string) Channel { return Channel("spectators/" + series) }

// Line is one thing that somebody said.
type Line struct {
	// ID rises from line to line, in all channels together.
	ID      int64   `json:"-"`
	Channel Channel `json:"-"`
	// Player is empty for a guest.
	Player string    `json:"-"`
	Name   string    `json:"name"`
	Text   string    `json:"text"`
	At     time.Time `json:"at"`
	// Spectator is set by a Talk, on a line that the players have not heard.
	Spectator bool `json:"spectator,omitempty"`
}

const selectLines = `SELECT c.id, c.channel, COALESCE(c.player, ''), COALESCE(p.name, c.name), c.said, c.created
	FROM chat c LEFT JOIN players p ON p.id = c.player `

func lineFields(l *Line) []any {
	return []any{&l.ID, (*string)(&l.Channel), &l.Player, &l.Name, &l.Text, (*db.Time)(&l.At)}
}

// readLines lists a channel's, oldest first, under their players' present names.
func readLines(r db.Reader, channel Channel) ([]Line, error) {
	return db.All(r, lineFields, selectLines+`WHERE c.channel = $1 ORDER BY c.id`, string(channel))
}

// addLine gives the line its ID, and then keeps only so many of its channel's and its player's.
func addLine(tx *db.Tx, l Line) error {
	last, err := db.Value[int64](tx, `SELECT COALESCE(MAX(id), 0) FROM chat`)
	if err != nil {
		return err
	}
	if l.Player != "" {
		l.Name = ""
	}
	// An id is no less than its time, so that the ids of erased lines are not used again.
	err = tx.Exec(`INSERT INTO chat (id, channel, player, name, said, created) VALUES ($1, $2, $3, $4, $5, $6)`,
		max(last+1, l.At.UnixMicro()), string(l.Channel), db.OrNull(l.Player), l.Name, l.Text, db.Millis(l.At))
	if err != nil {
		return err
	}
	if err := keepNewestLines(tx, "channel", string(l.Channel), keptByChannel); err != nil {
		return err
	}
	return keepNewestLines(tx, "player", l.Player, keptByPlayer)
}

func keepNewestLines(tx *db.Tx, column, value string, kept int) error {
	where := ` FROM chat WHERE ` + column + ` = $1`
	return tx.Exec(`DELETE`+where+` AND id <= (SELECT id`+where+` ORDER BY id DESC LIMIT 1 OFFSET $2)`, value, kept)
}
