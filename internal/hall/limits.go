package hall

import "time"

// Tables.
const (
	MinClock     = 15 * time.Second
	DefaultClock = 30 * time.Second
	MaxClock     = 24 * time.Hour
	// MaxMisses is the number of missed deadlines in a row that resigns.
	MaxMisses = 3
	// MaxTables is how many unfinished tables one player may sit at, resigned or
	// not. They may be invited to as many again.
	MaxTables = 10
	// maxSolos is how many unfinished solo matches linking may leave one player with.
	maxSolos = 10
	// QuickPatience is how long to wait for a person before offering the computer.
	QuickPatience = 15 * time.Second

	// tableWait is how long a table waits to fill, or its clock if that is longer.
	tableWait = 30 * time.Minute
	// fastClock is the longest clock for which people stay at the table.
	fastClock = time.Minute
	// guestTableStay is how long a finished table with no stored player is kept.
	guestTableStay = 10 * time.Minute
)

// Boards.
const (
	// MinJudged is the number of matches that the accuracy board asks for.
	MinJudged = 5
	// minDecisions keeps a few one-move matches off that board.
	minDecisions = 20
	// MaxPerPair is how many of a pair's matches count each UTC day.
	MaxPerPair = 10

	// provisionalAbove is the deviation above which a rating is not ranked.
	provisionalAbove = 110
	// ratingPeriod is the rest that widens a rating's deviation by one step.
	ratingPeriod = 7 * 24 * time.Hour
)

// Lists and text.
const (
	// MaxRows is the longest board, history or admin list.
	MaxRows = 100
	// maxKeys is how many keys one player may have.
	maxKeys = 16
	// maxNote is the length of a reason or an announcement, in characters.
	maxNote = 200

	lobbyRows = 50
	// guestMatches is how many solo matches a guest's visit remembers.
	guestMatches = 20
	// batchRows is how many of a player's rows one transaction moves or deletes.
	batchRows = 50
)

// Codes. Each character carries five bits.
const (
	// LinkLife is how long a link code works.
	LinkLife = 10 * time.Minute

	publicCodeLength = 6
	secretLength     = 12
	// Wrong codes are allowed in a burst, and then one every guessEvery.
	guessesPerKey     = 10
	guessesPerAddress = 100
	guessEvery        = 30 * time.Second
	// guessersTracked bounds the memory of who has guessed.
	guessersTracked = 10000
)
