// Package stats is the arithmetic behind ratings, and behind the intervals of leagues and trials.
package stats

// StudentT is the 97.5th percentile of Student's t by its Cornish-Fisher series,
// which is within 1% from two degrees of freedom up.
func StudentT(freedom float64) float64 {
	if freedom < 2 {
		return 12.706
	}
	x := 1 / freedom
	return 1.959964 + x*(2.372272+x*(2.822499+x*(2.555850+x*1.589534)))
}
