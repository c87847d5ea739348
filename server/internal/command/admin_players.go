package command

import (
	"fmt"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/account"
)

func (c *call) adminMerge() error {
	from, err := c.admin.Stored(c.args[0])
	if err != nil {
		return err
	}
	into, err := c.admin.Stored(c.args[1])
	if err != nil {
		return err
	}
	preview, err := c.admin.PreviewMerge(from, into)
	if err != nil {
		return err
	}
	consequence := fmt.Sprintf("%s, with %s and %s, will become part of %s. This cannot be undone.",
		from.Name, words.Count(preview.Keys, "key", "keys"), words.Count(preview.Matches, "match", "matches"), into.Name)
	var listed string
	if from.Roster == account.Listed {
		listed = fmt.Sprintf(" The roster still lists %s. Move their keys to the file of %s and remove their own, or the next reload brings %[1]s back with no results.",
			from.Name, into.Name)
	}
	if err := c.confirm(consequence + listed); err != nil {
		return err
	}
	if err := c.admin.Merge(from, into); err != nil {
		return err
	}
	return c.answer(done{true}, "Merged."+listed)
}

func (c *call) adminDelete() error {
	player, err := c.admin.Stored(c.nameArg())
	if err != nil {
		return err
	}
	consequence := fmt.Sprintf("This deletes %s for good: every result and rating, their chat, and every match with no other player in it. "+
		"Their unfinished tables are resigned, and any invitation is revoked. Any ban, mute, hiding or block stays with their keys.", player.Name)
	var listed string
	if player.Roster == account.Listed {
		listed = fmt.Sprintf(" The roster still lists %s, who starts afresh with the same name and keys. To keep them out, remove their file and reload.", player.Name)
	}
	if err := c.confirm(consequence + listed); err != nil {
		return err
	}
	if err := c.admin.Delete(player); err != nil {
		return err
	}
	return c.answer(done{true}, "Deleted."+listed)
}
