package words

// MarksStay is said to everyone who deletes a player or unlinks a key, so that it tells nobody of a block.
const MarksStay = "Any mute, hiding or block stays with the key, under a new name."
