package tail

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graphio"
	"graphmcmc/core/observe"
	"graphmcmc/core/run"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
	"graphmcmc/internal/choice"
	"graphmcmc/kernels"
)

// DefaultPrecision is the standard error of log10 P at which a run stops.
const DefaultPrecision = 0.1

// A Method is a way of reaching the tails.
type Method uint8

// The methods.
const (
	// AutoMethod is Tempering if temperatures are given, and otherwise WangLandau,
	// which a first-order transition does not stop. A side of the range that lies
	// in the bulk is left to simple sampling by every method.
	AutoMethod Method = iota
	Tempering
	WangLandau
)

var methodNames = []string{"auto", "tempering", "wang-landau"}

func (m Method) String() string { return methodNames[m] }

// MarshalText returns the method's name.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText sets the method from its name.
func (m *Method) UnmarshalText(name []byte) error {
	return choice.Parse(m, "method", methodNames, name)
}

// A Range is the values from its first to its last, both included.
type Range [2]int64

func (r Range) holds(x int64) bool { return r[0] <= x && x <= r[1] }

func (r Range) meets(s Range) bool { return r[0] <= s[1] && s[0] <= r[1] }

func (r Range) String() string {
	if r[0] == r[1] {
		return fmt.Sprint(r[0])
	}
	return fmt.Sprintf("%d to %d", r[0], r[1])
}

// Settings fix what is estimated and how. The zero Settings ask for every value of
// the diameter in G(N, c/N), and of the triangles with fixed degrees.
type Settings struct {
	Observable   observe.Observable `json:"observable"`
	Method       Method             `json:"method"`
	Moves        erdosrenyi.Moves   `json:"moves"`
	Range        *Range             `json:"range"`        // the values wanted; nil means all
	Temperatures []float64          `json:"temperatures"` // nil builds a ladder
	Graphs       graphio.Format     `json:"graphs"`       // of the example graphs; "" means an edge list
}

// Totals say when a run stops. Resuming can change them.
type Totals struct {
	Precision float64       `json:"precision"` // the worst standard error of log10 P; 0 means 0.1
	Time      time.Duration `json:"time_ns"`   // summed over restarts; 0 means no limit
	Steps     int64         `json:"steps"`     // of the pilot and all replicas, in place of the other two
}

// A Config describes a run.
type Config struct {
	Settings
	Totals
	run.Options

	Own observe.Whole // a caller's statistic, in place of Observable. Resuming needs it again

	Layout  switching.Layout
	Kernels kernels.Tier
}

func (c *Config) fillIn() (err error) {
	for _, temperature := range c.Temperatures {
		if _, err := weight.Boltzmann(temperature); err != nil || math.IsInf(temperature, 0) {
			return cmp.Or(err, errors.New("leave out infinite temperatures: simple sampling is always done"))
		}
	}
	switch {
	case c.Method > WangLandau || c.Moves > erdosrenyi.VertexMoves:
		err = errors.New("unknown method or moves")
	case !(c.Precision >= 0) || math.IsInf(c.Precision, 0) || c.Time < 0 || c.Steps < 0:
		err = errors.New("the precision, the time and the steps must be finite and not negative")
	case c.Steps > 0 && (c.Precision > 0 || c.Time > 0):
		err = errors.New("a number of steps replaces the precision and the time: give it alone")
	case c.Steps == 0 && !c.Shard.Whole():
		err = errors.New("a shard needs a number of steps, the same for every shard")
	case c.Range != nil && c.Range[0] > c.Range[1]:
		err = fmt.Errorf("the range %v is empty: give its lower end first", *c.Range)
	case c.Method == WangLandau && len(c.Temperatures) > 0:
		err = errors.New("temperatures are for the tempering method")
	case len(c.Temperatures) > 0:
		c.Method = Tempering
	case c.Method == AutoMethod:
		c.Method = WangLandau
	}
	c.Graphs = cmp.Or(c.Graphs, graphio.EdgeList)
	if c.Steps == 0 {
		c.Precision = cmp.Or(c.Precision, DefaultPrecision)
	}
	return err
}
