package hall

import (
	"cmp"
	"slices"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/throttle"
	"arcade.example/arcade/internal/inbox"
)

// assemblePeople makes the parts through which players reach each other.
func (h *Hall) assemblePeople() {
	h.chat = chat.New(chat.Config{
		Mode: cmp.Or(h.config.Chat, chat.Phrases), Clustered: h.clustered(), LobbyAudience: h.feeds[LobbyFeed],
		Store: h.store, Bus: h.bus, Clock: h.config.Clock, Report: h.report,
		Update: updateAs[chat.Writer](h.store.Update),
	})
	h.directory = &social.Directory{Store: h.store, Present: h.present, Boards: h.Boards, Report: h.report}
	h.challenges = throttle.New(challengeBurst, challengeEvery)
	h.bus.Follow(linksTopic, &h.links)
	h.bus.Follow(linksTopic, h.chat)
}

// update is a transaction for rows that refer to the visit's player. It refuses a
// visit that was thrown out, or whose player has gone since it last looked.
func (v *Visit) update(change func(Tx) error) error {
	if err := v.checkPresent(); err != nil {
		return err
	}
	return v.store.Update(func(tx Tx) error {
		if v.player.ID == "" {
			return change(tx)
		}
		_, err := account.Active(tx, v.player.ID)
		if fault.CodeOf(err) != "" {
			return fault.Refuse(fault.Forbidden, "Your player has just been linked or deleted. Try again.")
		} else if err != nil {
			return err
		}
		return change(tx)
	})
}

func (v *Visit) newInbox() *inbox.Inbox {
	return inbox.New(inbox.Owner{
		Store: v.store, Now: v.hall.now, Report: v.hall.report, Unfinished: v.Matches.Unfinished,
		Player: func() string { return v.owner().Player },
		Update: func(change func(inbox.Writer) error) error {
			err := v.update(func(tx Tx) error { return change(tx) })
			// A notice of a failure would have the first screen try again without end.
			if err == nil {
				v.hall.bus.Publish(seatsTopic(v.owner().Player))
			}
			return err
		},
	})
}

func (v *Visit) newPeople() *social.People {
	return &social.People{
		Directory: v.hall.directory, Me: v.Account,
		Update: updateAs[social.Tx](v.update),
		Blocked: func(player string) error {
			v.hall.bus.Publish(blocksTopic(v.owner().Player))
			return v.Tables.endOffersWith(player)
		},
	}
}

// LobbyTalk joins the lobby's chat. The caller closes it.
func (v *Visit) LobbyTalk() *chat.Talk { return v.joinTalk(new(int64), chat.Lobby) }

func (v *Visit) joinTalk(heard *int64, channels ...chat.Channel) *chat.Talk {
	return v.hall.chat.Join(chat.Speaker{
		Account: v.Account, Address: presence.NetworkOf(v.identity.Address).String(), Mailbox: v.mailbox, Heard: heard,
		Blocks: v.hasBlocked,
		Update: updateAs[chat.Writer](v.update),
	}, channels...)
}

// hasBlocked takes a player's id, for names change. It seldom asks the store.
func (v *Visit) hasBlocked(player string) bool {
	return player != "" && slices.ContainsFunc(v.follower.blocks(), func(b social.Block) bool { return b.Blocked == player })
}
