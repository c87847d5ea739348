package table

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
)

// QuickPatience is how long to wait for a person before offering the computer.
const QuickPatience = 15 * time.Second

// presenceLag is how long a new table is trusted to have its player,
// whose presence may not have reached this node yet.
const presenceLag = 5 * time.Second

// Quick sits down with whoever waits for a two-seat match, or else waits. After
// QuickPatience a face offers Handle.FillWithComputers.
func (t *Tables) Quick(game engine.Game) (handle *Handle, err error) {
	for range maxConflicts {
		// The seat may go to someone else first.
		handle, err = t.quick(game)
		if fault.CodeOf(err) != fault.TableFull && !errors.Is(err, fault.ErrMissing) {
			break
		}
	}
	return handle, t.Report(err)
}

func (t *Tables) quick(game engine.Game) (*Handle, error) {
	me := t.owner()
	// pick prefers the caller's own table, then a person for a person or a bot for a bot, then the oldest.
	pick := func(r db.Reader, tables []match.Header) (string, error) {
		tables = slices.DeleteFunc(tables, func(m match.Header) bool {
			return m.Game.Info().ID() != game.Info().ID() || m.Status != match.Waiting || len(m.Seats) != 2 || m.Clock > match.FastClock ||
				!slices.ContainsFunc(m.Seats, match.Seat.Free) || m.Kind != match.Quick && m.SeatOf(me) >= 0
		})
		alike := func(m match.Header) bool {
			return slices.ContainsFunc(m.Seats, func(s match.Seat) bool { return s.Bot }) == t.Bot
		}
		slices.SortStableFunc(tables, func(a, b match.Header) int {
			return cmp.Or(trueFirst(a.SeatOf(me) >= 0, b.SeatOf(me) >= 0), trueFirst(alike(a), alike(b)))
		})
		for _, m := range tables {
			if blocked, err := account.EitherBlocks(r, me.Player, cmp.Or(m.Seats[0].Player, m.Seats[1].Player)); !blocked {
				return m.ID, err
			}
		}
		return "", nil
	}
	attended, err := t.service.rooms.attended()
	if err != nil {
		return nil, err
	}
	// A server that died has left the caller's own table unattended.
	mine, err := t.Unfinished()
	if err != nil {
		return nil, err
	}
	id, err := pick(t.DB, append(mine, attended...))
	if err != nil {
		return nil, err
	}
	if id != "" {
		return t.join(id)
	}
	m, err := t.service.newMatch(game, match.Quick, 2, match.DefaultClock)
	if err != nil {
		return nil, err
	}
	return t.openTable(func(tx *db.Tx, seat match.Seat) (*match.Match, string, error) {
		justOpened, err := t.service.Stored.QuickTables(tx, game.Info().Name, t.Now().Add(-presenceLag))
		if err != nil {
			return nil, "", err
		}
		if id, err := pick(tx, justOpened); err != nil || id != "" {
			return nil, id, err
		}
		return m, "", t.service.addTable(tx, m, seat)
	})
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
