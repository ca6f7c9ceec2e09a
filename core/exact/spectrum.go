package exact

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"graphmcmc/core/random"
)

// extremeEigenvalues returns the second greatest eigenvalue and the least, or
// zeros for a single state. It is Lanczos's method on the symmetric form of the
// matrix, kept orthogonal to √π, whose eigenvalue is 1.
func (m *matrix) extremeEigenvalues() (second, least float64) {
	const tolerance, checkEvery, mostSteps = 1e-10, 10, 600
	n, stream := len(m.holds), random.New(0)
	symmetric, root, next := *m, make([]float64, n), make([]float64, n)
	symmetric.entries = make([]float64, len(m.entries))
	for x := range n {
		root[x], next[x] = math.Exp(m.logPi[x]/2), stream.Float64()-0.5
		for i := m.starts[x]; i < m.starts[x+1]; i++ {
			symmetric.entries[i] = math.Exp(math.Log(m.entries[i]) + (m.logPi[x]-m.logPi[m.targets[i]])/2)
		}
	}
	basis := [][]float64{root}
	var diagonal, beside []float64
	for {
		for range 2 { // A second pass removes what rounding left in the first.
			for _, v := range basis {
				floats.AddScaled(next, -floats.Dot(next, v), v)
			}
		}
		norm, steps := floats.Norm(next, 2), len(diagonal)
		last := norm < tolerance || steps == min(n-1, mostSteps)
		if steps > 0 && (last || steps%checkEvery == 0) {
			var residual float64
			second, least, residual = ritz(diagonal, beside[1:])
			last = last || norm*residual < tolerance
		}
		if last {
			return min(second, 1), least
		}
		v := floats.ScaleTo(make([]float64, n), 1/norm, next)
		symmetric.spread(next, v)
		basis, diagonal, beside = append(basis, v), append(diagonal, floats.Dot(next, v)), append(beside, norm)
	}
}

// ritz returns the extreme eigenvalues of a tridiagonal matrix, and the size of
// the last entry of the greatest one's vector, which scales its error.
func ritz(diagonal, beside []float64) (greatest, least, lastEntry float64) {
	n := len(diagonal)
	t := mat.NewSymDense(n, nil)
	for i, d := range diagonal {
		t.SetSym(i, i, d)
		if i > 0 {
			t.SetSym(i-1, i, beside[i-1])
		}
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	eigen.Factorize(t, true)
	eigen.VectorsTo(&vectors)
	return eigen.RawValues()[n-1], eigen.RawValues()[0], math.Abs(vectors.At(n-1, n-1))
}
