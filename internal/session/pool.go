package session

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// A Pool is a set of goroutines, each on a thread of its own that is pinned to
// a core.
type Pool struct {
	inboxes []chan *batch
	stopped sync.WaitGroup
}

// A batch is one call of Do.
type batch struct {
	task  func(i int) error
	taken []atomic.Bool
	errs  []error
	done  sync.WaitGroup
}

// NewPool starts the workers. If pin is set, and on Linux, each takes a CPU of
// the process's affinity mask that no other worker on the machine has taken.
func NewPool(workers int, pin bool) *Pool {
	p := &Pool{}
	for w := range workers {
		inbox := make(chan *batch, 1)
		p.inboxes = append(p.inboxes, inbox)
		p.stopped.Go(func() {
			var place placement
			if pin {
				place.begin()
				defer place.end()
			}
			for b := range inbox {
				place.during(func() { b.work(w, workers) })
				b.done.Done()
			}
		})
	}
	return p
}

// Workers returns the number of workers.
func (p *Pool) Workers() int { return len(p.inboxes) }

// Do calls task for each i from 0 to n−1 on the workers, and waits. It returns
// the error of the lowest i that gave one.
func (p *Pool) Do(n int, task func(i int) error) error {
	b := &batch{task: task, taken: make([]atomic.Bool, n), errs: make([]error, n)}
	for _, inbox := range p.inboxes[:min(n, len(p.inboxes))] {
		b.done.Add(1)
		inbox <- b
	}
	b.done.Wait()
	return cmp.Or(b.errs...)
}

// work takes the worker's own tasks first, so that a task finds its data in the
// same cache as last time, and then whatever the others have not reached.
func (b *batch) work(worker, workers int) {
	take := func(i int) {
		if !b.taken[i].Swap(true) {
			defer catch(&b.errs[i])
			b.errs[i] = b.task(i)
		}
	}
	for i := worker; i < len(b.taken); i += workers {
		take(i)
	}
	for i := len(b.taken) - 1; i >= workers; i-- {
		take(i)
	}
}

// Close stops the workers and frees their cores.
func (p *Pool) Close() {
	for _, inbox := range p.inboxes {
		close(inbox)
	}
	p.stopped.Wait()
}
