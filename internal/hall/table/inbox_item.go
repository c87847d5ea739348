package table

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/arcade/internal/hall/match"
)

// ItemKind is what an item is about.
type ItemKind string

// The kinds of item. Started and ClockLow are only ever news.
const (
	ClockLow  ItemKind = "clock_low"
	YourMove  ItemKind = "your_move"
	Started   ItemKind = "started"
	Challenge ItemKind = "challenge"
	Rematch   ItemKind = "rematch"
	Declined  ItemKind = "declined"
	Finished  ItemKind = "result"
)

// pressingClock is the longest clock that a player must not be left to overlook.
const pressingClock = 5 * time.Minute

// InboxItem is something that waits for a player, or that happened while they were away.
type InboxItem struct {
	Kind ItemKind `json:"kind"`
	Code string   `json:"code"`
	Game string   `json:"game"`
	// Name is who challenges, offers a rematch or has declined.
	Name string `json:"name,omitempty"`
	// Table has only its Match, Code and Game once it has been declined.
	Table match.Summary `json:"table"`
}

// Offer says that the item wants a yes or a no.
func (i InboxItem) Offer() bool { return i.Kind == Challenge || i.Kind == Rematch }

// Past says that the item is only to be told.
func (i InboxItem) Past() bool { return i.Kind == Finished || i.Kind == Declined }

// Pressing says that a short clock runs at the item's table.
func (i InboxItem) Pressing() bool {
	return i.Table.Status == match.Playing && i.Table.Clock() <= pressingClock
}

// LowAt is when a decision's clock counts as low: for its last third, and at most an hour.
func LowAt(deadline time.Time, clock time.Duration) time.Time {
	return deadline.Add(-min(clock/3, time.Hour))
}

// itemOf says what one of a player's unfinished tables wants of them. Started stands for any that is in play.
func itemOf(table match.Summary, now time.Time) (_ InboxItem, wanted bool) {
	item := InboxItem{Code: table.Code, Game: table.Game, Table: table}
	switch {
	case table.YourMove && !now.Before(LowAt(table.Deadline, table.Clock())):
		item.Kind = ClockLow
	case table.YourMove:
		item.Kind = YourMove
	case table.Status == match.Playing:
		item.Kind = Started
	case !table.Seats[table.You].Invited:
		return item, false
	case table.Challenge:
		item.Kind = Challenge
	default:
		item.Kind = Rematch
	}
	if item.Offer() {
		maker := slices.IndexFunc(table.Seats, func(s match.SeatView) bool { return !s.Free && !s.Invited && s.Level == "" })
		item.Name = table.Seats[max(maker, 0)].Name
	}
	return item, true
}

// byUrgency orders items by kind, and then by deadline.
func byUrgency(a, b InboxItem) int {
	order := []ItemKind{ClockLow, YourMove, Started, Challenge, Rematch, Declined, Finished}
	return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), a.Table.Deadline.Compare(b.Table.Deadline))
}
