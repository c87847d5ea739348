package settings

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const variablePrefix = "ARCADE_"

// publicKey is a flag of serve that is no setting: left in a file, it would open the arcade at every start.
const publicKey = "public"

var errPublicSetting = errors.New("public is not a setting, so remove it; to open a private arcade, run arcade serve --public once")

var (
	// othersVariable matches NAME=VALUE as Kubernetes sets it for a service called
	// arcade or arcade-SOMETHING, and as this project's tests and benchmark do.
	othersVariable = regexp.MustCompile(`^ARCADE_(PORT[=_]|(\w+_)?SERVICE_|` +
		`\w+_PORT(_\d+_|=(tcp|udp|sctp)://)|TEST_|CRASH_KILLS=|BENCH_SERVER=)`)
	// aboutAccess matches a name that is meant to say who gets in, however far it is from a setting's.
	aboutAccess = regexp.MustCompile(`ALLOW|KEYS|ROSTER|ADMIN|GUEST|PRIVATE|WHITELIST`)
)

// CheckEnvironment refuses a variable that is nearly a setting's, since whoever set it takes it to be in force.
// It returns the names of the other ARCADE_ variables that mean nothing. It never quotes a value.
func CheckEnvironment(environ []string) (unknown []string, err error) {
	var known []string
	for _, row := range new(Settings).definition() {
		known = append(known, row.variable())
	}
	for _, entry := range environ {
		name, _, _ := strings.Cut(entry, "=")
		if slices.Contains(known, name) || othersVariable.MatchString(entry) {
			continue
		}
		if squeeze(name) == squeeze(variablePrefix+publicKey) {
			return nil, fmt.Errorf("%s: %w", name, errPublicSetting)
		}
		ours := strings.HasPrefix(strings.ToUpper(name), variablePrefix)
		if meant := nearest(name, known); meant != "" {
			return nil, fmt.Errorf("unknown variable %.60q; write it as %s, or unset it", name, meant)
		}
		if ours && aboutAccess.MatchString(strings.ToUpper(name)) {
			return nil, fmt.Errorf("unknown variable %.60q; "+
				"who gets in is set by ARCADE_ALLOW_KEYS, ARCADE_ROSTER, ARCADE_ADMIN_KEYS and ARCADE_GUESTS", name)
		}
		if ours {
			unknown = append(unknown, name)
		}
	}
	return unknown, nil
}

// nearest returns the known variable that name misspells or adds a word to, or "".
func nearest(name string, known []string) string {
	// One slip is allowed for so many letters, which is one in ARCADE_NAME and three in ARCADE_ALLOW_KEYS.
	const shortest, lettersPerSlip = 8, 2
	best, fewest := "", 4
	for _, variable := range known {
		slips := levenshtein.ComputeDistance(squeeze(name), squeeze(variable))
		if strings.HasPrefix(strings.ToUpper(name), variable+"_") {
			slips = 1
		}
		if slips < fewest && slips <= (len(squeeze(variable))-shortest)/lettersPerSlip {
			best, fewest = variable, slips
		}
	}
	return best
}

// squeeze drops the differences of case and separators.
func squeeze(name string) string {
	return strings.ToUpper(strings.NewReplacer("_", "", "-", "").Replace(name))
}
