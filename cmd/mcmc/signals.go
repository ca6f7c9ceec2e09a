package main

import (
	"context"
	"os"
	"os/signal"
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

// abandonable runs work that loses nothing if it is dropped at any point. After a
// signal the work has a moment to return, and is then left for the exit to end.
func abandonable(work func(context.Context) error) error {
	const moment = 500 * time.Millisecond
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
		return context.Cause(ctx)
	}
}
