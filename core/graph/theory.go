package graph

import (
	"fmt"
	"math"
	"math/big"
)

// Theory holds the paper's quantities for a degree sequence.
type Theory struct {
	N         int      `json:"-"`
	MinDegree int      `json:"min_degree"`
	MaxDegree int      `json:"max_degree"`
	M         int64    `json:"m"`  // Σ d
	M2        *big.Int `json:"m2"` // Σ d(d−1)
	Pairs     *big.Int `json:"a"`  // a(d) of Eq. 2: the unordered pairs of non-incident edges
	Mu        float64  `json:"mu"` // μ(d) of Eq. 1: the mean number of triangles as n grows
	Nu        float64  `json:"-"`  // ν = ln n / ln ln n of Eq. 3, or NaN for n < 3
}

// Theory computes the paper's quantities for a valid sequence.
func (d Degrees) Theory() Theory {
	t := Theory{N: len(d), M: d.Sum(), M2: new(big.Int), Nu: Nu(len(d))}
	t.MinDegree, t.MaxDegree = d.Range()
	for degree, count := range d.Histogram() {
		if count > 0 {
			term := big.NewInt(int64(degree) * int64(degree-1))
			t.M2.Add(t.M2, term.Mul(term, big.NewInt(int64(count))))
		}
	}
	t.Pairs = big.NewInt(t.M / 2)
	t.Pairs.Mul(t.Pairs, big.NewInt(t.M/2-1)).Sub(t.Pairs, t.M2).Rsh(t.Pairs, 1)
	if t.M > 0 {
		m2, _ := t.M2.Float64()
		t.Mu = math.Pow(m2/float64(t.M), 3) / 6
	}
	return t
}

// Nu returns the paper's cut-off, ln n / ln ln n, or NaN for n < 3.
func Nu(n int) float64 {
	if n < 3 {
		return math.NaN()
	}
	return math.Log(float64(n)) / math.Log(math.Log(float64(n)))
}

// A Condition is a hypothesis of one of the paper's results.
type Condition struct {
	Statement string `json:"statement"`
	Holds     bool   `json:"holds"`
	Detail    string `json:"detail"`     // the two sides of the inequality
	NeededFor string `json:"needed_for"` // the result that assumes it
	// Asymptotic marks a statement about a family of growing sequences. It is
	// tested with every hidden constant set to 1, so it is a guide and no proof.
	Asymptotic bool `json:"asymptotic"`
}

// Conditions tests the paper's hypotheses at the activity λ.
func (t Theory) Conditions(lambda float64) []Condition {
	const (
		irreducible = "the triangle chain is irreducible (Theorem 1.2)"
		switchMixes = "the switch chain mixes rapidly (see Corollary 1.1)"
		weightMixes = "the chains with the cut-off mix rapidly (Theorems 1.1, 1.3)"
		poisson     = "triangles are Poisson(λμ) (Theorem 4.1)"
	)
	dmin, dmax := float64(t.MinDegree), float64(t.MaxDegree)
	logN, root := math.Log(float64(max(t.N, 1))), math.Pow(float64(t.N), 1.0/9)
	m2, _ := t.M2.Float64()
	limit := math.Sqrt(float64(t.M)) / 3
	versus := func(a, b float64) string { return fmt.Sprintf("%.4g against %.4g", a, b) }
	return []Condition{
		{"min degree ≥ 3", dmin >= 3, versus(dmin, 3), irreducible, false},
		{"3 ≤ max degree ≤ √M/3", 3 <= dmax && dmax <= limit, versus(dmax, limit), switchMixes, false},
		{"λ ≥ 1", lambda >= 1, versus(lambda, 1), weightMixes, false},
		{"λμ < ln n", lambda*t.Mu < logN, versus(lambda*t.Mu, logN), weightMixes, true},
		{"min degree ≥ 1", dmin >= 1, versus(dmin, 1), poisson, false},
		{"M2 ≥ M", t.M2.Cmp(big.NewInt(t.M)) >= 0, versus(m2, float64(t.M)), poisson, false},
		{"max degree < n^(1/9)", dmax < root, versus(dmax, root), poisson, true},
		{"max degree · ln λ < ln n", dmax*math.Log(lambda) < logN, versus(dmax*math.Log(lambda), logN), poisson, true},
	}
}
