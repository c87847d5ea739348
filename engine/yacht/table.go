package yacht

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"

	"arcade.example/arcade/internal/yachtcard"
)

//go:generate go test -run TestTheTableFollowsFromTheRules -solve .

//go:embed turns.bin
var embedded []byte

// solved reads the embedded values in place.
var solved = sync.OnceValue(func() table {
	rows, _ := numberRows()
	return table{rows, embedded}
})

const (
	// halfSets is the number of sets of the six upper boxes, or of the six lower.
	halfSets  = 1 << 6
	valueSize = 8
)

// table holds the points to come at the start of each turn, as little-endian
// float64s. A row has one for each set of open lower boxes.
type table struct {
	rows   *rowNumbers
	values []byte
}

// rowNumbers is indexed by the open upper boxes, and then by the upper total.
type rowNumbers [halfSets][yachtcard.BonusAt + 1]uint16

func (t table) at(p prospect) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(t.place(p)))
}

func (t table) place(p prospect) []byte {
	row := int(t.rows[p.open%halfSets][min(p.upper, yachtcard.BonusAt)])
	return t.values[(row*halfSets+int(p.open/halfSets))*valueSize:]
}

// numberRows also returns the prospect that begins each row. A total that cannot happen has no
// row, and those for which the bonus is settled, won or lost, share one.
func numberRows() (rows *rowNumbers, firsts []prospect) {
	rows = new(rowNumbers)
	for open := range yachtcard.Set(halfSets) {
		settled, possible := uint16(len(firsts)), upperTotals(open)
		firsts = append(firsts, prospect{open, yachtcard.BonusAt})
		for upper := range rows[open] {
			rows[open][upper] = settled
			if possible[upper] && upper < yachtcard.BonusAt && upper+open.MostUpper() >= yachtcard.BonusAt {
				rows[open][upper] = uint16(len(firsts))
				firsts = append(firsts, prospect{open, upper})
			}
		}
	}
	return rows, firsts
}

// mostUpper is five dice in every upper box.
const mostUpper = 105

// upperTotals says which totals the upper boxes that are not open can have.
func upperTotals(open yachtcard.Set) (possible [mostUpper + 1]bool) {
	possible[0] = true
	for box := range yachtcard.Choice {
		if open.Has(box) {
			continue
		}
		for range yachtcard.Hand {
			for total := mostUpper; total >= box.Face(); total-- {
				possible[total] = possible[total] || possible[total-box.Face()]
			}
		}
	}
	return possible
}
