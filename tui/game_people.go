package tui

import (
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
)

// Keys that reach the other people at a table, and the player's own name.
const (
	keyPeople   key = "p"
	keyGoodGame key = "g gg"
	keyOwnName  key = "e"
)

// others names the people at the table, but for the viewer.
func (g *game) others() (names []string) {
	for seat, s := range g.view.Seats {
		if seat != g.view.You && !s.Free && s.Kind != record.Computer && s.Name != account.DeletedName {
			names = append(names, s.Name)
		}
	}
	return names
}

// bindPeople gives the profiles no hint in a narrow window during play, where rows are short.
func (g *game) bindPeople(b *bindings, playing bool) {
	g.talk.bind(b)
	if len(g.company) > 0 {
		b.add(keyPeople, pick(playing && g.m.narrow(), "", "profile"))
	}
	if !playing && g.nameOffer != "" {
		b.add(keyOwnName, "name")
	}
}

// pressPeople says whether the key was one of these.
func (g *game) pressPeople(k key) bool {
	switch {
	case k == keyTalk:
		g.m.openTalk(&g.talk)
	case k == keyGoodGame:
		g.talk.say(g.m, chat.GoodGame)
	case k == keyOwnName:
		g.m.askName()
	case k == keyPeople && len(g.company) == 1:
		g.m.showPlayer(g.company[0])
	case k == keyPeople:
		g.m.dialog = &chooser{m: g.m, names: g.company, chosen: g.m.showPlayer}
	default:
		return false
	}
	return true
}

// wordNameOffer is for a player who has sat down under a generated name.
func (g *game) wordNameOffer() {
	g.nameOffer = ""
	if g.view.You >= 0 && g.m.visit.Account.Unnamed() {
		g.nameOffer = "You are " + g.m.name + ": " + keyOwnName.label() + " changes that."
	}
}
