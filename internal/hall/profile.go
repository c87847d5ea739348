package hall

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/names"
)

// Profile is a visitor's own record.
type Profile struct {
	Name        string `json:"name"`
	Guest       bool   `json:"guest"`
	Fingerprint string `json:"fingerprint"`
	// Games has every game, by name.
	Games map[string]GameRecord `json:"games"`
}

// Score is a count of results. A shared win is a win.
type Score struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
}

func newScore(played, wins int) Score { return Score{played, wins, played - wins} }

func (s Score) plus(t Tally) Score { return newScore(s.Played+t.Played, s.Wins+t.Wins) }

// GameRecord is a player's results at one game, coached and bot matches too.
type GameRecord struct {
	Score
	// Versus has every computer level, and People.
	Versus map[string]Score `json:"versus"`
	// SoloWins and ComputerWins are the running tally against the computer.
	SoloWins     int `json:"solo_wins"`
	ComputerWins int `json:"computer_wins"`
	// Rating and BotRating are nil before the first rated match.
	Rating    *RatingView `json:"rating,omitempty"`
	BotRating *RatingView `json:"bot_rating,omitempty"`
}

// RatingView is a rating in whole points.
type RatingView struct {
	Value       int  `json:"value"`
	Deviation   int  `json:"deviation"`
	Provisional bool `json:"provisional"`
}

// Profile returns the visitor's record. A guest's covers this visit.
func (v *Visit) Profile() (Profile, error) {
	p := Profile{Name: v.Name(), Guest: v.Guest(), Fingerprint: v.Fingerprint(), Games: map[string]GameRecord{}}
	tallies, ratings, err := v.results()
	for _, game := range games.All() {
		name := game.Info().Name
		r := GameRecord{
			Versus:    map[string]Score{People: {}},
			Rating:    ratingView(ratings, TallyKey{Game: name}),
			BotRating: ratingView(ratings, TallyKey{Game: name, Bot: true}),
		}
		for _, level := range engine.Levels() {
			r.Versus[string(level)] = Score{}
		}
		for _, tally := range tallies {
			if tally.Game == name {
				r.add(tally)
			}
		}
		p.Games[name] = r
	}
	return p, v.hall.safe(err)
}

func (r *GameRecord) add(tally Tally) {
	opponent := strings.TrimPrefix(tally.Scope, versusScope)
	r.Score, r.Versus[opponent] = r.plus(tally), r.Versus[opponent].plus(tally)
	if opponent != People {
		r.SoloWins += tally.Wins
		r.ComputerWins += tally.Conceded
	}
}

func (v *Visit) results() (tallies []Tally, ratings []Rating, err error) {
	if v.Guest() {
		return slices.Collect(maps.Values(v.reckon().tallies)), nil, nil
	}
	if v.me().ID == "" {
		return nil, nil, nil
	}
	if tallies, err = v.hall.store.Tallies(v.player.ID, versusScope); err != nil {
		return nil, nil, err
	}
	ratings, err = v.hall.store.Ratings(v.player.ID)
	return tallies, ratings, err
}

func ratingView(ratings []Rating, key TallyKey) *RatingView {
	r, found := findRating(ratings, key)
	if !found {
		return nil
	}
	return &RatingView{int(math.Round(r.Value)), int(math.Round(r.Deviation)), r.provisional()}
}

// Rename gives the player a name that looks like nobody else's.
func (v *Visit) Rename(name string) error {
	if v.Guest() {
		return needsKey()
	}
	err := v.edit(func(tx Tx, player *Player) error { return rename(tx, player, name) })
	if err == nil {
		err = v.hall.tellTables(v.player.ID)
	}
	return v.hall.safe(err)
}

func rename(tx Tx, player *Player, typed string) error {
	name, key, err := names.Clean(typed)
	if err != nil {
		return refuse(BadName, "%v", err)
	}
	holder, err := tx.PlayerByName(key)
	if err == nil && holder.ID != player.ID {
		return refuse(NameTaken, "That name is taken: it looks like %s.", holder.Name)
	}
	if err != nil && !errors.Is(err, ErrMissing) {
		return err
	}
	player.Name, player.NameKey = name, key
	return nil
}

// SetPrefs remembers the player's choices; a guest's last for the visit.
func (v *Visit) SetPrefs(prefs Prefs) error {
	if v.Guest() {
		v.player.Prefs = prefs
		return nil
	}
	return v.hall.safe(v.edit(func(_ Tx, player *Player) error {
		player.Prefs = prefs
		return nil
	}))
}

// edit changes the visit's player, who is stored by this if new. change may
// store rows that refer to the player.
func (v *Visit) edit(change func(Tx, *Player) error) error {
	h := v.hall
	if err := v.checkPresent(); err != nil {
		return err
	}
	var player Player
	var keys []Key
	err := h.store.Update(func(tx Tx) (err error) {
		if player, err = findPlayer(tx, v.Fingerprint()); err != nil {
			return err
		}
		keys, err = h.changePlayer(tx, &player, v.Fingerprint(), change)
		return err
	})
	if err == nil {
		v.become(player)
		h.tellKeys(keys)
	}
	return err
}

// changePlayer stores what change does to a player, and returns their keys.
func (h *Hall) changePlayer(tx Tx, player *Player, fingerprint string, change func(Tx, *Player) error) ([]Key, error) {
	if err := h.enrol(tx, player, fingerprint); err != nil {
		return nil, err
	}
	was := *player
	if err := change(tx, player); err != nil {
		return nil, err
	}
	if *player != was {
		if err := tx.PutPlayer(*player); err != nil {
			return nil, err
		}
	}
	return tx.Keys(player.ID)
}

// enrol stores a player who has no ID yet, with their first key.
func (h *Hall) enrol(tx Tx, player *Player, fingerprint string) error {
	if player.ID != "" {
		return nil
	}
	player.ID, player.Created = h.newID(), h.now()
	if err := tx.PutPlayer(*player); err != nil {
		return err
	}
	return tx.PutKey(Key{fingerprint, player.ID, player.Created})
}

// tellKeys makes every visit of these keys read its account again.
func (h *Hall) tellKeys(keys []Key) {
	for _, key := range keys {
		h.bus.publish(keyTopic(key.Fingerprint))
	}
}

// tellTables makes everyone read a player's unfinished matches again.
func (h *Hall) tellTables(player string) error {
	unfinished, err := h.store.Unfinished(player)
	for _, m := range unfinished {
		h.bus.publish(matchTopic(m.ID))
	}
	h.bus.publish(lobbyTopic)
	return err
}
