// Package export gathers everything that is stored about a player.
package export

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"time"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/inbox"
	"arcade.example/arcade/internal/moderation"
)

// Store is what an export reads.
type Store interface {
	Keys(player string) ([]account.Key, error)
	InvitesOf(player string) ([]moderation.Invite, error)
	Tallies(player, scopePrefix string) ([]ranking.Tally, error)
	Ratings(player string) ([]ranking.Rating, error)
	HeldSeats(player string) ([]match.HeldSeat, error)
	Finished(player string, after match.Ending, limit int) ([]match.Ending, error)
	Match(id string) (*match.Match, error)
	Rivals(player string, limit int) ([]social.Rival, error)
	Blocks(player string) ([]social.Block, error)
	Letters(player string) ([]inbox.Letter, error)
	LinesBy(player string) ([]chat.Line, error)
	Entries(player string, openOnly bool) ([]tournament.Entrant, error)
	CreatedBy(player string, openOnly bool) ([]string, error)
	Tries(player string) ([]daily.Try, error)
	Progress(player string) (progress.Record, error)
}

// Reader makes exports.
type Reader struct {
	Store  Store
	Report func(error) error
	Now    time.Time
}

// Data is everything stored about a player.
type Data struct {
	// Player is nil if nothing is stored.
	Player      *account.Player `json:"player"`
	Keys        []account.Key   `json:"keys"`
	Tallies     []ranking.Tally `json:"tallies"`
	Ratings     []Rating        `json:"ratings"`
	Rivals      []social.Rival  `json:"rivals"`
	Blocked     []social.Block  `json:"blocked"`
	Inbox       []inbox.Letter  `json:"inbox"`
	Chat        []Line          `json:"chat"`
	Dailies     []daily.Try     `json:"dailies"`
	Progress    progress.Record `json:"progress"`
	Tournaments []Entry         `json:"tournaments"`
	// Created has the codes of the tournaments that the player created.
	Created []string `json:"tournaments_created"`
	// Invites are those that let the player's keys in.
	Invites []moderation.Invite `json:"invites,omitempty"`
	// Matches reads the matches a page at a time, for there may be very many.
	Matches iter.Seq2[Match, error] `json:"-"`
}

// Rating is a rating at full precision.
type Rating struct {
	Game       string    `json:"game"`
	Bot        bool      `json:"bot"`
	Value      float64   `json:"value"`
	Deviation  float64   `json:"deviation"`
	Volatility float64   `json:"volatility"`
	Updated    time.Time `json:"updated"`
}

// Entry is the player's results in a tournament.
type Entry struct {
	Code string `json:"code"`
	tournament.Results
}

// Line is something that the player said, and where.
type Line struct {
	chat.Line
	Where chat.Channel `json:"channel"`
}

// Match is a match with its log.
type Match struct {
	match.Summary
	Record record.Record `json:"record"`
	// SetAside marks a match that cannot be read. Only its Match is set.
	SetAside bool `json:"-"`
}

// Of returns a player's data. A player with no ID has none.
func (r Reader) Of(me account.Player) (Data, error) {
	keys, keysErr := r.Store.Keys(me.ID)
	tallies, talliesErr := r.Store.Tallies(me.ID, "")
	ratings, ratingsErr := r.Store.Ratings(me.ID)
	invites, invitesErr := r.Store.InvitesOf(me.ID)
	held, err := r.Store.HeldSeats(me.ID)
	e := Data{
		Keys: append([]account.Key{}, keys...), Tallies: append([]ranking.Tally{}, tallies...), Ratings: []Rating{},
		Invites: invites, Matches: r.matches(me.ID, held),
	}
	if me.ID != "" {
		e.Player = &me
	}
	for _, kept := range ratings {
		e.Ratings = append(e.Ratings, Rating{kept.Game, kept.Bot, kept.Value, kept.Deviation, kept.Volatility, kept.Updated})
	}
	return e, r.Report(cmp.Or(keysErr, talliesErr, ratingsErr, invitesErr, err, r.addPeople(&e, me.ID), r.addProgress(&e, me.ID)))
}

func (r Reader) addProgress(e *Data, player string) (err error) {
	tries, triesErr := r.Store.Tries(player)
	e.Dailies = append([]daily.Try{}, tries...)
	e.Progress, err = r.Store.Progress(player)
	entries, entriesErr := r.Store.Entries(player, false)
	e.Tournaments = []Entry{}
	for _, entry := range entries {
		e.Tournaments = append(e.Tournaments, Entry{entry.Tournament, entry.Results})
	}
	created, createdErr := r.Store.CreatedBy(player, false)
	e.Created = append([]string{}, created...)
	return cmp.Or(triesErr, err, entriesErr, createdErr)
}

func (r Reader) addPeople(e *Data, player string) error {
	rivals, rivalsErr := r.Store.Rivals(player, math.MaxInt32)
	blocks, blocksErr := r.Store.Blocks(player)
	letters, lettersErr := r.Store.Letters(player)
	lines, err := r.Store.LinesBy(player)
	e.Rivals, e.Blocked = append([]social.Rival{}, rivals...), append([]social.Block{}, blocks...)
	e.Inbox, e.Chat = append([]inbox.Letter{}, letters...), []Line{}
	for _, line := range lines {
		e.Chat = append(e.Chat, Line{line, line.Channel})
	}
	return cmp.Or(rivalsErr, blocksErr, lettersErr, err)
}

func (r Reader) matches(player string, held []match.HeldSeat) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		// One of these may end meanwhile, and would come twice.
		unfinished := map[string]bool{}
		for _, seat := range held {
			unfinished[seat.Match] = true
			if !r.yieldMatch(seat.Match, player, yield) {
				return
			}
		}
		for last := (match.Ending{}); ; {
			page, err := r.Store.Finished(player, last, fault.MaxRows)
			if err != nil {
				yield(Match{}, r.Report(err))
			}
			if len(page) == 0 {
				return
			}
			for _, last = range page {
				if !unfinished[last.Match] && !r.yieldMatch(last.Match, player, yield) {
					return
				}
			}
		}
	}
}

func (r Reader) yieldMatch(id, player string, yield func(Match, error) bool) (more bool) {
	m, err := r.Store.Match(id)
	switch {
	case errors.Is(err, fault.ErrMissing):
		return true
	case errors.Is(err, fault.ErrUnreadable):
		return yield(Match{Summary: match.Summary{Match: id}, SetAside: true}, nil)
	case err != nil:
		yield(Match{}, r.Report(err))
		return false
	}
	return yield(Match{Summary: m.Summary(match.Owner{Player: player}), Record: m.Record(r.Now)}, nil)
}
