package names

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
)

// No word is longer than six letters, which leaves room for six digits.
const (
	adjectives = `agile amber bold brave breezy bright brisk calm cheery clever cosmic cosy dapper daring
		deft dizzy eager fancy fleet fluffy frosty fuzzy gentle giddy glad golden grand happy hardy
		hearty humble jaunty jazzy jolly keen kind lively lucky lunar mellow merry mighty misty neon
		nifty nimble noble peppy plucky polar proud quick quiet rapid rosy silver sleek snappy snowy
		spry sunny swift witty zesty`
	animals = `alpaca badger bat bear bee bison camel condor crab crane cub deer dingo dodo dove eagle
		egret elk emu falcon ferret finch fox gecko goose gopher hare hawk heron ibis iguana jaguar kiwi
		koala lark lemur lion llama lynx marten moose newt ocelot orca osprey otter owl panda parrot
		puffin puma quail quokka rabbit raven robin seal swan tapir tiger toucan walrus wombat wren`
)

// Suggest returns a friendly name, such as lucky-otter, that depends only on
// its arguments and always passes Clean. Count attempt up from 0 while the name
// is taken: after the first, names end in ever more digits.
func Suggest(seed string, attempt int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "name:%d:%s", attempt, seed))
	name := pick(adjectives, sum[0]) + "-" + pick(animals, sum[1])
	if attempt <= 0 {
		return name
	}
	lowest := uint64(10)
	for range min(attempt-1, 4) {
		lowest *= 10
	}
	return fmt.Sprintf("%s-%d", name, lowest+binary.BigEndian.Uint64(sum[2:])%(9*lowest))
}

// Suggested says that a name is one that Suggest makes.
func Suggested(name string) bool {
	adjective, rest, _ := strings.Cut(name, "-")
	animal, number, _ := strings.Cut(rest, "-")
	return listed(adjectives, adjective) && listed(animals, animal) && strings.Trim(number, "0123456789") == ""
}

func listed(list, word string) bool {
	for each := range strings.FieldsSeq(list) {
		if each == word {
			return true
		}
	}
	return false
}

func pick(list string, n byte) string {
	words := strings.Fields(list)
	return words[int(n)%len(words)]
}
