// Package session carries a job from start to finish: its seed, its pinned workers,
// and the folder that lets it survive any kind of death.
//
// A job works in rounds. Between rounds no worker is running, so that is where
// checkpoints are taken and interruptions heeded. A job may size its rounds by
// the clock, as long as its results do not depend on where they end.
package session
