package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// interrupted is the cause of a context that a signal ended.
type interrupted syscall.Signal

func (e interrupted) Error() string { return "stopped by a signal: " + syscall.Signal(e).String() }

// interruptible returns a context that the first SIGINT, SIGTERM or SIGHUP ends.
// Until it is called, and on a second Ctrl-C, the process dies at once as usual.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Listening for it would undo nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		// Nothing else may cut the checkpoint short: a scheduler can send SIGTERM
		// twice, and the signal may also have ended whatever reads our output.
		signal.Reset(syscall.SIGINT)
		signal.Ignore(syscall.SIGPIPE)
		cancel(interrupted(number))
	}()
	return ctx
}

// saving is held while a checkpoint is written.
var saving sync.Mutex

func whileSaving() (done func()) {
	saving.Lock()
	return saving.Unlock
}

// abandonable runs a command. After a signal it has a moment to stop by itself, and as
// long as a checkpoint takes. If it is in a step that takes longer, it is left for the
// exit to end, which a run folder survives as it does a kill.
func abandonable(work func(context.Context) error) error {
	const moment = 1500 * time.Millisecond
	ctx, done := interruptible(), make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(moment):
		saving.Lock()
		return context.Cause(ctx)
	}
}
