// Package social is what players are to each other: profiles, rivals and blocks.
package social

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
)

const (
	// recentMatches and recentRivals are how many a profile and the lobby list.
	recentMatches = 5
	recentRivals  = 10
	// newcomersSought is how many of the other nodes' visits are searched for a name that is not stored.
	newcomersSought = 100
)

// Directory is what People needs of the hall.
type Directory struct {
	Store   Reader
	Present *presence.Registry
	Boards  *ranking.Boards
	Report  func(error) error
}

// People is the other players, as one visit sees them. It is for one goroutine at a time.
type People struct {
	*Directory
	Me *account.Account
	// Update charges the visitor.
	Update func(change func(Tx) error) error
	// Blocked hears that the visitor has blocked a player, or with "" unblocked one.
	Blocked func(player string) error
}

// Profile is a player as another sees them. It has no key and no address.
type Profile struct {
	Name   string `json:"name"`
	Guest  bool   `json:"guest"`
	Online bool   `json:"online"`
	// You says that the player is the viewer, and Blocked that the viewer has blocked them.
	You     bool                          `json:"you,omitempty"`
	Blocked bool                          `json:"blocked"`
	Games   map[string]ranking.GameRecord `json:"games"`
	// Badges has those that the player has earned.
	Badges []string `json:"badges"`
	// HeadToHead is from the viewer's side.
	HeadToHead HeadToHead `json:"head_to_head"`
	// Recent and Playing are from the player's side. Playing has only tables that anyone may watch.
	Recent  []match.Summary `json:"recent"`
	Playing []match.Summary `json:"playing"`
}

// person is a stored player, or else a visitor who is online and has stored nothing.
type person struct {
	account.Player
	// fingerprint is set for a visitor who could be stored.
	fingerprint string
}

func (p *People) find(name string) (person, error) {
	name = strings.TrimSpace(name)
	player, err := account.FindByName(p.Store, name)
	if !errors.Is(err, fault.ErrMissing) {
		return person{Player: player}, err
	}
	visit, found, err := p.Present.Called(name, newcomersSought)
	if err == nil && !found {
		err = fault.Refuse(fault.NotFound, "No player has that name. The lobby lists who is here.")
	}
	return person{account.Player{ID: visit.Player, Name: visit.Name}, visit.Fingerprint}, err
}

// Other finds a player who is not the visitor, for a row that refers to both. It stores either if they are new.
func (p *People) Other(name string) (account.Player, error) {
	if p.Me.Guest() {
		return account.Player{}, fault.NoKey()
	}
	other, err := p.find(name)
	switch {
	case err != nil:
	case other.Name == p.Me.Name():
		err = fault.Refuse(fault.Forbidden, "That is you.")
	case other.ID == "" && other.fingerprint == "":
		err = fault.Refuse(fault.Forbidden, "%s is a guest, and so cannot be challenged or blocked.", other.Name)
	case other.ID == "":
		other.Player, err = p.Me.EnrolOther(other.fingerprint)
	}
	if err == nil {
		err = p.Me.Enrol()
	}
	return other.Player, p.Report(err)
}

// Profile returns the profile of a stored player, or of anyone who is online.
func (p *People) Profile(name string) (Profile, error) {
	other, err := p.find(name)
	if err != nil {
		return Profile{}, p.Report(err)
	}
	record, err := p.Boards.Profile(ranking.Viewer{Player: other.Player})
	profile := Profile{
		Name: other.Name, Guest: other.ID == "" && other.fingerprint == "", Online: true, You: other.Name == p.Me.Name(),
		Games: record.Games, Badges: []string{}, Recent: []match.Summary{}, Playing: []match.Summary{},
	}
	if err != nil || other.ID == "" {
		return profile, err
	}
	me := p.Me.Player().ID
	var onlineErr, scoreErr error
	profile.Online, onlineErr = p.Present.Online(other.ID)
	profile.HeadToHead, scoreErr = p.Store.HeadToHead(me, other.ID)
	blocks, blocksErr := p.Store.Blocks(me)
	profile.Blocked = slices.ContainsFunc(blocks, func(b Block) bool { return b.Blocked == other.ID })
	achieved, err := p.Store.Progress(other.ID)
	for _, badge := range progress.Earned(progress.Badges(p.Boards.Games, achieved)) {
		profile.Badges = append(profile.Badges, badge.Title)
	}
	return profile, p.Report(cmp.Or(onlineErr, scoreErr, blocksErr, err, p.listMatches(&profile, other.ID)))
}

// listMatches leaves out void matches, private tables that the viewer did not sit at, and the ids of others' solo matches, which open their logs.
func (p *People) listMatches(profile *Profile, player string) error {
	me, them := match.Owner{Player: p.Me.Player().ID}, match.Owner{Player: player}
	finished, err := p.Store.History(player, 2*recentMatches)
	if err != nil {
		return err
	}
	for _, m := range finished {
		summary, shared := m.Summary(them), m.Listed() || m.SeatOf(me) >= 0
		if !shared {
			summary.Match = ""
		}
		if len(profile.Recent) < recentMatches && !m.Void() && (shared || m.Kind == match.Solo) {
			profile.Recent = append(profile.Recent, summary)
		}
	}
	unfinished, err := p.Store.Unfinished(player)
	for _, m := range slices.Backward(unfinished) {
		if m.Listed() && m.Status == match.Playing {
			profile.Playing = append(profile.Playing, m.Summary(them))
		}
	}
	return err
}

// Lately lists the people whom the visitor has last played.
func (p *People) Lately() ([]Rival, error) {
	me := p.Me.Player().ID
	if me == "" {
		return nil, nil
	}
	rivals, err := p.Store.Rivals(me, recentRivals)
	return rivals, p.Report(err)
}
