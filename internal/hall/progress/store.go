package progress

import (
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
)

// Point is one finished match in a player's trends. Rating and Decisions are 0 where it had none.
type Point struct {
	Game      string
	At        time.Time
	Bot       bool
	Rating    int
	Decisions int
	Cost      float64
}

// Backlog is how far a player's matches from before badges have been read. They are read the latest first.
type Backlog struct {
	Player string
	After  match.Ending
	// WinStreak is the wins in a row among the last that were read.
	WinStreak int
}

// Reader is what progress reads from the store.
type Reader interface {
	// Progress is zero for a player who has none.
	Progress(player string) (Record, error)
	// Points lists a player's last matches, oldest first.
	Points(player string, limit int) ([]Point, error)
	// NextBacklog returns any one, or fault.ErrMissing.
	NextBacklog() (Backlog, error)
	Player(id string) (account.Player, error)
	Finished(player string, after match.Ending, limit int) ([]match.Ending, error)
	Match(id string) (*match.Match, error)
	Day(date string) (daily.Day, error)
	Tries(player string) ([]daily.Try, error)
}

// Writer is what progress writes.
type Writer interface {
	PutProgress(player string, record Record) error
	// PutBacklog adds or replaces one, and DeleteBacklog says whether there was one.
	PutBacklog(backlog Backlog) error
	DeleteBacklog(player string) (bool, error)
	// SetAccuracy gives a finished match's seat its Decisions and Cost.
	SetAccuracy(match string, seat, decisions int, cost float64) error
}

// Tx is one transaction.
type Tx interface {
	Reader
	Writer
}
