package format1

import "slices"

// What versions 0.1.0 and 0.1.1 saved. gob matches fields by name, so nothing here may change.

// A stream is the 16 bytes of a generator.
type stream []byte

func (s stream) MarshalBinary() ([]byte, error) { return s, nil }

func (s *stream) UnmarshalBinary(b []byte) error {
	*s = slices.Clone(b)
	return nil
}

type edge struct{ U, V int32 }

type counters struct{ Steps, Proposals, Accepted int64 }

type table struct {
	First                  int64
	Values                 []float64
	SlopeBelow, SlopeAbove float64
}

type switchingState struct {
	Model struct {
		Kind      uint8
		Weights   table
		Extra     float64
		Connected struct {
			Reach int
			Block int64
		}
	}
	Counters       counters
	Vertices       int
	Edges          []edge
	Slots          []int32
	Picks, Accepts stream
	Vetoes         stream // only from format 2 on
}

// An erState's observable is a number in format 1, and a name in format 2.
type erState[O any] struct {
	Model struct {
		Ensemble struct {
			N int
			C float64
		}
		Observable O
		Moves      uint8
		Cells      struct{ Split, Edges int64 }
		Weights    table
	}
	Counters counters
	Edges    []edge
	Order    []int32
	Stream   stream
}

var observables = []string{"diameter", "largest-component", "largest-biconnected", "triangles"}

// A checkpoint of sample is a header, and then each replica's record and chain.
type sampleHeader struct {
	Schedule struct {
		BurnIn, Thin int64
		Trouble      string
		Unrenewed    float64
		Found        struct {
			Lambda float64
			Window *struct {
				Least, Most int64
				Slope       float64
			}
			Trouble string
		}
	}
	Trace struct {
		Size int64
		CRC  uint32
	}
}

type sampleRecord struct {
	Number int
	At     struct{ Taken, Pending int64 }
	Series []struct {
		Histogram map[int64]int64
		Draws     int64
		Doublings int
		Sums      []float64
	}
	Start, First []uint64
	FirstMoves   int64
}

// A checkpoint of tail is a snapshot, and then each seat's walker.
type tailSnapshot struct {
	Elapsed int64
	CutBy   *struct {
		Precision   float64
		Time, Steps int64
	}
	Pilot struct {
		Trials           []*trial
		Team             team
		Ticks, Steps     int64
		Closed, Complete [2]bool
	}
	Production *struct {
		Windows           []*window
		Ticks, BlockTicks int64
		Best              int
		BestTicks         int64
	}
	Replicas []*struct {
		Number int
		Team   team
		Blocks [][]tally
	}
}

type tailWalker struct {
	ER      *erState[uint8]
	Degrees *switchingState
	Vetoes  stream
}

type trial struct {
	Window *window
	Survey *struct {
		Length, Strides int64
		Tally           tally
		Values          map[int64]int64
		Retries         int
	}
	Learner *struct {
		LogG, LogSplit            []float64
		Mass, Gain                float64
		Known, Visited            []bool
		Stages                    int
		Batches, Crossings, Quiet int64
		Settled                   bool
	}
	Done, Failed bool
}

type window struct {
	Place       int
	Kind        string
	Temperature float64
	Values      [2]int64
	Weights     table
	Marks       [2]int64
	MarkEdges   bool
	Trip        float64
	Strides     int64
}

type tally struct {
	Counts    map[int64]int64
	Crossings int64
}

type team struct {
	Seats []*struct {
		LastMarks map[int]int8
		Tally     tally
		Swaps     int64
		Records   [2]struct {
			Example struct {
				Value int64
				Edges []edge
			}
			Found bool
		}
	}
	Stream stream
}
