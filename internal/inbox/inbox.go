// Package inbox is what waits for a player, and what happened while they were away.
// It decides, for every face, when that is news.
package inbox

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// Owner is what an Inbox needs from the visit that holds it.
type Owner struct {
	Store  Reader
	Now    func() time.Time
	Report func(error) error
	// Player is "" for a visitor who is not stored.
	Player func() string
	// Unfinished lists the visitor's matches.
	Unfinished func() ([]match.Summary, error)
	// Update charges the visitor.
	Update func(change func(Writer) error) error
}

// Inbox is one visit's. It asks the store only after a change that could matter.
// It is for one goroutine at a time, but for Outdate and TurnPassed.
type Inbox struct {
	owner Owner
	// fresh is cleared by any change to the player's seats. turned is set by a turn that passes.
	fresh, turned atomic.Bool

	mine []match.Summary
	past []Item
	// told is the kind that each table had when News last looked. It is nil before that.
	told map[string]Kind
	// due is when the next clock turns low.
	due time.Time
}

// New returns an inbox that has read nothing yet.
func New(owner Owner) *Inbox { return &Inbox{owner: owner} }

// Outdate says that the player's matches or letters may have changed.
func (i *Inbox) Outdate() { i.fresh.Store(false) }

// TurnPassed says that a table has begun or stopped waiting for the player.
func (i *Inbox) TurnPassed() { i.turned.Store(true) }

// read keeps what was last known if the store is away. A turn at the open table is no reason to read.
func (i *Inbox) read(open string) error {
	// Asked first: a visit follows its seats only once it has seen that it is stored, or linked.
	me := i.owner.Player()
	elsewhere := slices.ContainsFunc(i.mine, func(m match.Summary) bool {
		return m.Kind != match.Solo && m.Status == match.Playing && m.Code != open
	})
	// The deadline may have moved since it was read.
	due := !i.due.IsZero() && !i.owner.Now().Before(i.due)
	if fresh := i.fresh.Swap(true); fresh && !due && (!elsewhere || !i.turned.Load()) {
		return nil
	}
	i.turned.Store(false)
	i.due = time.Time{}
	mine, err := i.owner.Unfinished()
	if err == nil {
		i.mine = mine
		err = i.readLetters(me)
	}
	if err != nil {
		i.Outdate()
	}
	return i.owner.Report(err)
}

func (i *Inbox) readLetters(me string) error {
	if me == "" {
		i.past = nil
		return nil
	}
	letters, err := i.owner.Store.Letters(me)
	if err != nil {
		return err
	}
	var past []Item
	for _, l := range letters {
		item := Item{l.Kind, l.Code, l.Game, l.Name, match.Summary{Match: l.Match, Code: l.Code, Game: l.Game, Status: match.Closed}}
		if l.Kind == Result {
			header, err := i.owner.Store.Header(l.Match)
			if errors.Is(err, fault.ErrMissing) {
				continue
			} else if err != nil {
				return err
			}
			item.Table = header.Summary(match.Owner{Player: me})
		}
		// A link moves a finished match's seats a moment after its letter.
		if item.Table.You >= 0 {
			past = append(past, item)
		}
	}
	i.past = past
	return nil
}

// Unfinished is the player's matches, solo ones too. A solo move does not outdate it.
func (i *Inbox) Unfinished() ([]match.Summary, error) {
	err := i.read("")
	return i.mine, err
}

// Items lists what waits for the player and what they have missed, the most urgent first.
func (i *Inbox) Items() ([]Item, error) {
	err := i.read("")
	items := slices.DeleteFunc(i.all(), func(item Item) bool { return item.Kind == Started })
	for at := range items {
		if items[at].Kind == ClockLow {
			items[at].Kind = YourMove
		}
	}
	return items, err
}

func (i *Inbox) all() []Item {
	items, now := slices.Clone(i.past), i.owner.Now()
	for _, table := range i.mine {
		if item, wanted := itemOf(table, now); wanted && table.Kind != match.Solo {
			items = append(items, item)
		}
	}
	slices.SortStableFunc(items, byUrgency)
	return items
}

// Update is the inbox, for someone who is busy with something else.
type Update struct {
	// Standing has an item for each table in play, offer and letter, the most urgent first.
	Standing []Item
	// News is those that have changed for the worse since the last look. The first look has none.
	News []Item
	// Due is when to look again even without a notice, or the zero time.
	Due time.Time
}

// Look leaves out the table whose code is open, and the offer of its rematch. It is for after each notice.
func (i *Inbox) Look(open string) (update Update) {
	_ = i.read(open) // it has been logged, and the next notice tries again
	items := i.all()
	told := make(map[string]Kind, len(items))
	for _, item := range items {
		id := item.Table.Match
		if told[id] = item.Kind; item.Code == open || item.Offer() && open != "" && item.Table.Previous == open {
			continue
		}
		update.Standing = append(update.Standing, item)
		if was := i.told[id]; i.told != nil && isNews(was, item.Kind) {
			if item.Kind == YourMove && was != Started {
				item.Kind = Started
			}
			update.News = append(update.News, item)
		}
		if low := LowAt(item.Table.Deadline, item.Table.Clock()); told[id] == YourMove && (update.Due.IsZero() || low.Before(update.Due)) {
			update.Due = low
		}
	}
	i.told, i.due = told, update.Due
	return update
}

func isNews(was, now Kind) bool {
	wasInPlay := was == Started || was == YourMove || was == ClockLow
	return was != now && (now != Started || !wasInPlay) && (now != YourMove || was != ClockLow)
}

// Dismiss forgets the items that were only to be told, now that they have been.
func (i *Inbox) Dismiss(items ...Item) error {
	if !slices.ContainsFunc(items, Item.Past) {
		return nil
	}
	defer i.Outdate()
	me := i.owner.Player()
	return i.owner.Report(i.owner.Update(func(tx Writer) (err error) {
		for _, item := range items {
			if err == nil && item.Past() {
				err = tx.DeleteLetter(me, item.Table.Match)
			}
		}
		return err
	}))
}
