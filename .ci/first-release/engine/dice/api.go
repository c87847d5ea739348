package dice

var ErrPhrase error

const MaxPhrase = 64

func NewStream(seed Seed) Stream          { panic(0) }
func ParseSeed(text string) (Seed, error) { panic(0) }

type Seed [32]byte

func (Seed) String() string     { panic(0) }
func (Seed) Commitment() string { panic(0) }

type Stream struct {
	_ int // unexported fields
}

func (*Stream) Roll() int               { panic(0) }
func (*Stream) Cut(phrase string) error { panic(0) }
